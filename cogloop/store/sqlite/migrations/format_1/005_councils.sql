-- A trained router: its labels, members and weights as JSON, and its numbers as .npy arrays.
CREATE TABLE routers (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    settings TEXT NOT NULL
);

CREATE TABLE router_arrays (
    router INTEGER NOT NULL REFERENCES routers ON DELETE CASCADE,
    name TEXT NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (router, name)
);

-- Every case that a council heard. One that it abstained on waits for review until it has an answer.
-- People quote a case by its number, so a number is never used again.
CREATE TABLE council_cases (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    council TEXT NOT NULL,
    key TEXT UNIQUE,
    at REAL NOT NULL,
    content TEXT NOT NULL,
    votes TEXT NOT NULL,
    decision TEXT,
    confidence REAL NOT NULL,
    reason TEXT NOT NULL,
    abstained INTEGER NOT NULL,
    answer TEXT,
    -- Rises with every answer given to this council, so the latest answers can be found.
    answered INTEGER
);

CREATE INDEX council_answers ON council_cases (council, answered);
