-- A `doc` column holds a whole record of bot/storage/records.py as JSON. The columns beside it
-- are copies of the fields that queries need, written by the same statement.

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- Interactions that have changed something, so that a replayed one changes nothing.
CREATE TABLE interactions (id INTEGER PRIMARY KEY, at INTEGER NOT NULL);

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    delete_at INTEGER,
    doc TEXT NOT NULL
);
CREATE INDEX campaigns_by_guild ON campaigns (guild, delete_at);
CREATE INDEX campaigns_to_delete ON campaigns (delete_at) WHERE delete_at IS NOT NULL;

CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    linked INTEGER NOT NULL
);
CREATE INDEX channels_by_campaign ON channels (campaign, linked);

CREATE TABLE seats (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user INTEGER NOT NULL,
    referee INTEGER NOT NULL DEFAULT 0,
    character INTEGER,
    PRIMARY KEY (campaign, user)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user);

CREATE TABLE sessions (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number INTEGER NOT NULL,
    doc TEXT NOT NULL,
    PRIMARY KEY (campaign, number)
) WITHOUT ROWID;

CREATE TABLE characters (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    owner INTEGER,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    removed INTEGER NOT NULL,
    doc TEXT NOT NULL
);
CREATE INDEX characters_by_name ON characters (campaign, removed, key, owner, name);
CREATE INDEX characters_by_owner ON characters (campaign, owner);

CREATE TABLE drafts (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user INTEGER NOT NULL,
    doc TEXT NOT NULL,
    PRIMARY KEY (campaign, user)
);

CREATE TABLE library (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    doc TEXT NOT NULL,
    PRIMARY KEY (campaign, key)
);
CREATE INDEX library_names ON library (campaign, key, name);

-- The pool ledger of each campaign's latest session.
CREATE TABLE points (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    doc TEXT NOT NULL
);
CREATE INDEX points_by_campaign ON points (campaign);

CREATE TABLE calls (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    waiting INTEGER NOT NULL,
    doc TEXT NOT NULL
);
CREATE INDEX calls_by_campaign ON calls (campaign, waiting);

CREATE TABLE rolls (
    id INTEGER PRIMARY KEY,
    campaign INTEGER REFERENCES campaigns ON DELETE CASCADE,
    session INTEGER NOT NULL,
    number INTEGER,
    user INTEGER NOT NULL,
    call INTEGER,
    topic TEXT,
    doc TEXT NOT NULL
);
CREATE UNIQUE INDEX rolls_by_number ON rolls (campaign, session, number);
CREATE INDEX rolls_by_user ON rolls (user);
CREATE INDEX rolls_by_call ON rolls (call) WHERE call IS NOT NULL;
CREATE INDEX rolls_by_topic ON rolls (campaign, session, topic) WHERE topic IS NOT NULL;

-- Who was a referee when a secret was rolled, and whether their direct message is still owed.
CREATE TABLE secrets (
    roll INTEGER NOT NULL REFERENCES rolls ON DELETE CASCADE,
    user INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    pending INTEGER NOT NULL,
    PRIMARY KEY (roll, user)
) WITHOUT ROWID;
CREATE INDEX secrets_by_user ON secrets (user, campaign, roll);
CREATE INDEX secrets_pending ON secrets (user, roll) WHERE pending = 1;

CREATE TABLE direct_channels (user INTEGER PRIMARY KEY, channel INTEGER NOT NULL);

-- Rolls that cost points, hold a secret or answer a call, and that nobody is known to have seen.
CREATE TABLE unshown (roll INTEGER PRIMARY KEY REFERENCES rolls ON DELETE CASCADE);

-- What a button will do, where that is too long for its id.
CREATE TABLE offers (
    id INTEGER PRIMARY KEY,
    campaign INTEGER REFERENCES campaigns ON DELETE CASCADE,
    user INTEGER NOT NULL,
    doc TEXT NOT NULL
);
CREATE INDEX offers_by_campaign ON offers (campaign);
