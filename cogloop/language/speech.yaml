# What a pronoun becomes when it stands for whoever reads the message.
single: {he: you, she: you, him: you, her: you, his: your, hers: yours, himself: yourself, herself: yourself, 他: 你, 她: 你}
group: {their: your, theirs: yours, themselves: yourselves}
gender: {he: m, him: m, his: m, himself: m, 他: m, she: f, her: f, hers: f, herself: f, 她: f}
verbs: {is: are, was: were, has: have, does: do, isn't: aren't, wasn't: weren't, hasn't: haven't, doesn't: don't}
