CREATE TABLE "Memory" (
  "serial" INTEGER NOT NULL PRIMARY KEY,
  "id" TEXT NOT NULL,
  "kind" TEXT NOT NULL,
  "text" TEXT NOT NULL,
  "terms" TEXT NOT NULL,
  "detail" TEXT,
  "workspace" TEXT,
  "sessionId" TEXT,
  "runId" TEXT,
  "sessionOnly" BOOLEAN NOT NULL DEFAULT false,
  "replacedBy" TEXT,
  "createdAt" TEXT NOT NULL,
  "uses" INTEGER NOT NULL DEFAULT 0,
  "usedAt" TEXT,
  "usedIn" TEXT
);
CREATE UNIQUE INDEX "Memory_id_key" ON "Memory"("id");
CREATE INDEX "Memory_kind_workspace_idx" ON "Memory"("kind", "workspace");
CREATE INDEX "Memory_sessionId_idx" ON "Memory"("sessionId");
CREATE INDEX "Memory_replacedBy_idx" ON "Memory"("replacedBy");

-- The terms arrive already cut and stemmed, with a space between them.
CREATE VIRTUAL TABLE "MemoryTerms" USING fts5("terms", tokenize = 'ascii');
INSERT INTO "MemoryTerms"("MemoryTerms", "rank") VALUES ('secure-delete', 1);

CREATE TRIGGER "Memory_added" AFTER INSERT ON "Memory" BEGIN
  INSERT INTO "MemoryTerms"("rowid", "terms") VALUES (NEW."serial", NEW."terms");
END;

CREATE TRIGGER "Memory_edited" AFTER UPDATE OF "terms" ON "Memory" BEGIN
  UPDATE "MemoryTerms" SET "terms" = NEW."terms" WHERE "rowid" = NEW."serial";
END;

-- What a deleted item had replaced is in force again, unless that item had itself been replaced.
CREATE TRIGGER "Memory_deleted" AFTER DELETE ON "Memory" BEGIN
  DELETE FROM "MemoryTerms" WHERE "rowid" = OLD."serial";
  UPDATE "Memory" SET "replacedBy" = OLD."replacedBy" WHERE "replacedBy" = OLD."id";
END;

CREATE TABLE "Choice" (
  "id" INTEGER NOT NULL PRIMARY KEY,
  "sessionId" TEXT NOT NULL,
  "workspace" TEXT NOT NULL,
  "kind" TEXT NOT NULL,
  "key" TEXT NOT NULL,
  "tool" TEXT NOT NULL,
  "text" TEXT NOT NULL,
  "note" TEXT,
  "at" TEXT NOT NULL
);
CREATE INDEX "Choice_workspace_key_idx" ON "Choice"("workspace", "key");
CREATE INDEX "Choice_sessionId_idx" ON "Choice"("sessionId");

CREATE TABLE "Recipe" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "name" TEXT NOT NULL,
  "detail" TEXT NOT NULL,
  "sessionId" TEXT NOT NULL,
  "createdAt" TEXT NOT NULL
);
CREATE UNIQUE INDEX "Recipe_name_key" ON "Recipe"("name");
