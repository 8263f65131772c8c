"""A small grammar with a little of everything that the runtime handles."""

TEXT = """
set Digit = { 0 1 2 3 4 5 6 7 8 9 }
default +:0

rule "epenthesis"
    +:e <=> x _ s

lexicon Root
    -> Nouns
    -> Names
    gel+Verb : gel -> Verb
    match Digit Digit* -> Noun
    match ? ? ? ?* -> Noun guess-only weight 9
    match z ?* -> Guess guess-only weight 20

lexicon Nouns -> Noun
    fox
    kaya weight 1
    ılık
    çiçek
    οδος
    "ice cream"
    colour : color analysis-only
    colour

lexicon Names -> Name
    Kaya weight 2
    Ankara
    İzmir
    TBMM
    McDonald

lexicon Noun
    +Noun+Sg : 0 weight 0.25
    +Noun+Pl : +s

lexicon Name
    +Noun+Prop : 0
    +Noun+Prop+Dat : '+ya

lexicon Guess
    +Verb : 0 -> Verb

lexicon Verb
    +Past+A1sg : +di+m
    +Past+A3sg : +di -> (Question)
    ^DB+Verb+Caus : +t -> Verb
    ^DB+Noun+Inf : +mek
    ^DB+Noun+Agt : +ici

lexicon Question
    " mi"+Ques : " mi"

lexicon Keys
    ice : "ice cream"

facts
    abbreviations = foxes.
    casing = I:ı İ:i
    citation +Verb = +Verb^DB+Noun+Inf
    derivation = +Agt
    repeat +Caus = 1
    tagset ud +Pl = Number=Plur
    tagset ud +Caus = Voice=Cau
    tagset ud +Verb = VerbForm=Fin Mood=Ind
    tagset ud ^DB+Noun = VerbForm=Vnoun Mood=_
    tagset upos +Noun = NOUN
    tagset upos +Noun+Prop = PROPN
    table Past = +Verb+{Past,Past?}+{I:A1sg,A3sg}
    category person = 3sg:+A3sg 1sg:+A1sg
    category voice = active:+Verb causative:+Caus
    category question = no:+Verb yes:+Ques
    tagset unimorph +Verb = Part=V
    tagset unimorph +A1sg = Person=1;SG
    tagset unimorph +Past+{A1sg,A3sg} = Tense=PST
    tagset unimorph +Caus = Voice=CAUS
    unimorph = Part Person
        Tense
"""
