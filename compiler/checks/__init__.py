"""Finding what would otherwise be silently wrong.

`entries` and `rules` look for slips in what is written. `words` asks the automata which words are
lost, leak a symbol or have endless results, and shows the shortest. `inline` runs a grammar's
tests. For HFST's formats, `pairs` looks at a twolc file and `cascade` at the words.
"""
