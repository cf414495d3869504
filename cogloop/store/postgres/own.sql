-- What is not derived from SQLite's tables: the triggers, the full-text index, what a folder keeps in files,
-- and what machines need in order to work together.

CREATE TABLE home (id uuid NOT NULL DEFAULT gen_random_uuid(), format integer NOT NULL);

CREATE TABLE commits (session text COLLATE "C" PRIMARY KEY, number bigint NOT NULL, at timestamptz NOT NULL);

-- `holder` is the application_name of a session, which pg_stat_activity shows while it lives.
CREATE TABLE locks (name text COLLATE "C" PRIMARY KEY, holder text NOT NULL);

CREATE TABLE outages (skill text COLLATE "C" PRIMARY KEY, failures bigint NOT NULL, at double precision NOT NULL);

-- A deleted file keeps its row, without content, so that every machine deletes its copy.
CREATE TABLE files (name text COLLATE "C" PRIMARY KEY, modified bigint NOT NULL, content bytea);

CREATE TABLE passage_terms (
    passage bigint PRIMARY KEY REFERENCES passages ON DELETE CASCADE,
    heading text[] COLLATE "C" NOT NULL,
    text text[] COLLATE "C" NOT NULL,
    kind text COLLATE "C" NOT NULL,
    size integer GENERATED ALWAYS AS (cardinality(heading) + cardinality(text) + 1) STORED
);
CREATE INDEX passage_terms_by_term ON passage_terms USING gin ((heading || text)) WITH (gin_pending_list_limit = 256);

-- The planner's statistics hold samples, which forgetting could not reach.
ALTER TABLE files ALTER content SET STATISTICS 0;
ALTER TABLE passage_terms ALTER heading SET STATISTICS 0, ALTER text SET STATISTICS 0;
ALTER INDEX passage_terms_by_term ALTER 1 SET STATISTICS 0;

CREATE FUNCTION mail_changed() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$ BEGIN
    INSERT INTO cache_unsettled SELECT DISTINCT workspace FROM changed ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;
CREATE TRIGGER cache_mail_added AFTER INSERT ON cache_mail
    REFERENCING NEW TABLE AS changed EXECUTE FUNCTION mail_changed();
CREATE TRIGGER cache_mail_deleted AFTER DELETE ON cache_mail
    REFERENCING OLD TABLE AS changed EXECUTE FUNCTION mail_changed();

CREATE FUNCTION example_deleted() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$ BEGIN
    DELETE FROM cache_readers WHERE EXISTS (SELECT FROM changed);
    RETURN NULL;
END $$;
CREATE TRIGGER example_deleted AFTER DELETE ON examples
    REFERENCING OLD TABLE AS changed EXECUTE FUNCTION example_deleted();

CREATE FUNCTION passage_removed() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$ BEGIN
    UPDATE memory_state SET removals = removals + (SELECT count(*) FROM changed) WHERE EXISTS (SELECT FROM changed);
    RETURN NULL;
END $$;
CREATE TRIGGER passage_removed AFTER DELETE ON passages
    REFERENCING OLD TABLE AS changed EXECUTE FUNCTION passage_removed();
