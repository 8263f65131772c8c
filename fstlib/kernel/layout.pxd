# The records of the lookup tables, shared by the loops that build and walk them. See docs/format.md.

from libc.stdint cimport uint16_t, uint32_t, uint64_t

cdef enum:
    EPSILON = 0
    END = 1             # follows the last character of every word
    OTHER = 2           # any character that the grammar never mentions
    COPY = 0x8000       # in a length: the character just read follows the text
    LENGTH = 0x7FFF     # the rest of that field
    ORIGIN = 0xFFFF     # as a link's source: all the input before this step is output unchanged
    MARGIN = 32         # spare bytes round every text, so that a short copy has a fixed size
    NO_STOP = 0x110000  # no character has this code
    CELL_BASE = 16      # a cell is a symbol (16 bits), the target's base (24) and its links (24)
    CELL_LINKS = 40
    CELL_FIELD = 0xFFFFFF
    LANES = 32
    APART = 128         # padding that keeps two threads' objects out of one cache line

cdef struct Link:
    uint32_t output     # where its Output stands in the strings
    uint16_t source
    uint16_t sibling

cdef struct Output:     # stands right after its text
    float weight
    uint32_t length

cdef struct State:
    uint64_t first
    uint64_t second
    uint32_t arcs
    uint16_t silent
    uint16_t looping

cdef struct Arc:
    uint32_t text
    uint16_t length
    uint16_t symbol
    float weight
    uint32_t target

cdef struct Flag:
    uint16_t operation
    uint16_t feature
    uint16_t value

cdef struct Character:
    uint16_t symbol
    uint16_t traits
    uint32_t plain      # its lower case, or the straight apostrophe for the curly one

cdef enum:
    CAPITAL = 1
    SPACE = 2
    CURLY = 4
    UNSTABLE = 8        # normalisation may change it, or join it to the character before
    APART_FROM = 0xFFE0 # a mark and the letter before it stay as they are if they share one of these
    INNER_CAPITAL = 16  # of a word: it has a capital after its first character
