"""Syntax colouring for .morph, lexc, twolc and lexd.

`syntaxes` states each format's rules once. `lexers` runs them in Pygments, and `textmate` writes
them as the TextMate grammars in editors/vscode/syntaxes.
"""
