"""What each kind of part adds to the cost of a reading. The cheapest reading of the whole request wins.

Only the differences matter: a known word costs less than an unknown one, and words that are parsed less than
the same words left as background. The values were set by trial on the tests and on WorkBench, and are not fitted.
"""

# Words and phrases of the lexicon or of a vocabulary
TIE_BREAK = 0.01
CERTAIN = 0.05  # it can be nothing else: an article, a defined term, a full stop
WORD = 0.1
COURTESY = 0.15
LINK = 0.2  # it joins or qualifies other parts
TIME = 0.2
AMBIGUOUS = 0.3  # it often means something else
INDIRECT = 0.4  # it names its thing by way of another: "her", "the first of"
UNUSUAL = 0.5  # a construction that is seldom meant
VAGUE = 0.6  # "thing", or "it" for a measure
WEAK = 0.8  # a marker is left out, or says little
DISPLACED = 1.0  # a role or a field away from its usual place
REMOTE = 2.0  # a time apart from its thing; "please" that parts two requests
GRATUITOUS = 3.5  # a word that has a place only because it changes nothing

# Unknown words, which may be a name or a topic
OPEN_WORD, OPEN_CHARACTER = 0.8, 0.4
INNER_WORD = 1.2  # a small word inside a name
NAME_IN_TOPIC, TIME_IN_TOPIC, PARTICLE_IN_TOPIC = 0.6, 1.5, 3.0
DESCRIPTION_SHARE = 0.7  # of the usual cost, after "the person who"

# Noun phrases
PRONOUN, UNLIKELY_PRONOUN, UNHEARD_PRONOUN = 0.5, 1.0, 2.5
QUOTED_HEAD = 1.4
HEADLESS = 1.5  # no noun shows its kind; from this cost on, the kind counts as a guess
STRANGER = 3.0  # a person whom the domain does not know
COVERAGE = 1.2  # what each word gains that a description covers in an aside

# Clauses
CLAUSE, SEARCH_CLAUSE, QUERY = 1.0, 1.2, 1.5
PARTICLE_VERB = -0.2
BARE_ROLE, BARE_VALUE = 0.3, 1.5  # a role, and the new value of a field, with no marker
WEAK_MARKER, WEAK_MESSAGE_MARKER = 1.5, 6.0
ANOTHER_ONE, IDLE_PRONOUN, DEFINITE_NEW = 0.9, 1.2, 1.5  # words for what is to be made
SENTENCE_IN_CLAUSE = 0.6
UNSAID = 4.0  # a needed role is left out; half of this in Chinese
POINTED_SHARE = 0.2  # of that, if "its" or "their" points at it
INDEFINITE_TARGET = 9.0  # "make a ticket …" seldom means one that exists
ALIKE = 0.35  # readings this close are all kept, for the context to choose from

# Messages
MESSAGE_WORD = 0.02
UNMARKED_MESSAGE = 3.5  # more than any description, so that words are a message only if they are nothing else
ORDER_IN_MESSAGE = 9.0

# Stretches that are not parsed
ASIDE, ASIDE_WORD = 3.0, 1.0  # a Chinese character costs half a word
QUESTION, QUESTION_WORD, ORDER_IN_QUESTION = 2.5, 0.9, 4.0
ELLIPSIS, ELLIPSIS_WORD = 3.0, 2.0
SKIPPED_WORD = 4.0

# Clauses that the learned reader finds
LEARNED = 1.5
NOVEL_STEP = 0.8  # a word or a value that follows what it follows in no example
MOST_NOVEL_STEPS = 4
MOST_STRANGE_WORDS = 2  # with more words that have no place, the reading is not even shown
# The reader's probabilities from which a clause is shown for approval, or runs
POSSIBLE_ORDER = 0.3
FAMILIAR_ORDER, NOVELTY = 0.08, 0.9  # worded as the examples are, and what is added if it is like none
TERSE_ORDER = 0.15  # it is worded just as one example is, so it needs no verb
FIRM_ORDER = 0.45  # against a frame that reads the same words
INDIRECT_ORDER = 0.55  # it is no imperative
REMARKED_ORDER = 0.4  # of a whole request, with a remark after its order
