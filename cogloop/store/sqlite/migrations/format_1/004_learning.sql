CREATE TABLE cache_completions (
    key TEXT PRIMARY KEY,
    text TEXT NOT NULL,
    reasoning TEXT NOT NULL,
    prompt_tokens INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    cut_off INTEGER NOT NULL
);

-- A plan with blanks. `streak` counts the failures since the last success.
CREATE TABLE habits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    plan TEXT NOT NULL,
    origin TEXT NOT NULL,
    successes INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    streak INTEGER NOT NULL DEFAULT 0,
    retired INTEGER NOT NULL DEFAULT 0
);

-- A way of asking for a habit, with the request that it was learned from.
CREATE TABLE wordings (
    habit INTEGER NOT NULL REFERENCES habits ON DELETE CASCADE,
    wording TEXT NOT NULL,
    anchor TEXT NOT NULL,
    request TEXT NOT NULL,
    solution TEXT NOT NULL
);
CREATE INDEX wordings_by_anchor ON wordings (anchor);
CREATE INDEX wordings_by_habit ON wordings (habit);

-- Uses since the last sleep, which folds them into pairs.
CREATE TABLE habit_uses (
    habit INTEGER NOT NULL REFERENCES habits ON DELETE CASCADE,
    at REAL NOT NULL
);

CREATE TABLE habit_pairs (
    first INTEGER NOT NULL REFERENCES habits ON DELETE CASCADE,
    second INTEGER NOT NULL REFERENCES habits ON DELETE CASCADE,
    times INTEGER NOT NULL,
    PRIMARY KEY (first, second)
);

CREATE TABLE lessons (
    id INTEGER PRIMARY KEY,
    wording TEXT NOT NULL,
    plan TEXT NOT NULL,
    anchor TEXT NOT NULL,
    request TEXT NOT NULL,
    solution TEXT NOT NULL,
    reason TEXT NOT NULL,
    firm INTEGER NOT NULL,
    UNIQUE (wording, plan)
);
