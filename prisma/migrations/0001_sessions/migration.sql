CREATE TABLE "Event" (
  "id" INTEGER NOT NULL PRIMARY KEY,
  "sessionId" TEXT NOT NULL,
  "seq" INTEGER NOT NULL,
  "type" TEXT NOT NULL,
  "data" TEXT NOT NULL,
  "summary" TEXT
);
CREATE UNIQUE INDEX "Event_sessionId_seq_key" ON "Event"("sessionId", "seq");

CREATE TABLE "Session" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "title" TEXT NOT NULL,
  "status" TEXT NOT NULL,
  "settings" TEXT NOT NULL,
  "updatedAt" TEXT NOT NULL
);
CREATE INDEX "Session_updatedAt_idx" ON "Session"("updatedAt");
CREATE INDEX "Session_status_idx" ON "Session"("status");

-- Trigrams find Chinese, which has no spaces between its words. A row has the rowid of its event.
CREATE VIRTUAL TABLE "Said" USING fts5("text", "sessionId" UNINDEXED, tokenize = 'trigram');
INSERT INTO "Said"("Said", "rank") VALUES ('secure-delete', 1);

-- Triggers keep the derived tables, so that an append or a deletion is one statement.
CREATE TRIGGER "Event_summary" AFTER INSERT ON "Event" WHEN NEW."summary" IS NOT NULL BEGIN
  INSERT INTO "Session" VALUES (
    NEW."sessionId", NEW."summary" ->> 'title', NEW."summary" ->> 'status', NEW."summary" ->> 'settings', NEW."summary" ->> 'updatedAt'
  ) ON CONFLICT ("id") DO UPDATE SET
    "title" = excluded."title", "status" = excluded."status", "settings" = excluded."settings", "updatedAt" = excluded."updatedAt";
END;

CREATE TRIGGER "Event_said" AFTER INSERT ON "Event"
WHEN NEW."type" IN ('user.message', 'model.replied', 'input.answered') AND NEW."data" ->> 'text' <> '' BEGIN
  INSERT INTO "Said"("rowid", "text", "sessionId") VALUES (NEW."id", NEW."data" ->> 'text', NEW."sessionId");
END;

CREATE TRIGGER "Session_deleted" AFTER DELETE ON "Session" BEGIN
  DELETE FROM "Said" WHERE "rowid" IN (SELECT "id" FROM "Event" WHERE "sessionId" = OLD."id");
  DELETE FROM "Event" WHERE "sessionId" = OLD."id";
END;
