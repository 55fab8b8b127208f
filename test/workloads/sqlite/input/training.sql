-- The training input for profile feedback: links between pages.
CREATE TABLE page(id INTEGER PRIMARY KEY, path TEXT, words INTEGER);
CREATE TABLE link(source INTEGER, target INTEGER, label TEXT);
CREATE INDEX link_by_source ON link(source);
WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 250)
  INSERT INTO page SELECT i, printf('/%d/%x', i % 9, i * 7919), i * i % 1013 FROM n;
INSERT INTO link SELECT id, 1 + id * 17 % 250, upper(path) FROM page;
INSERT INTO link SELECT id, 1 + words % 250, path || '#top' FROM page WHERE words > 300;
CREATE UNIQUE INDEX page_by_path ON page(path);
WITH RECURSIVE reached(id) AS (
  VALUES (3) UNION SELECT target FROM link JOIN reached ON source = id)
  SELECT count(*) FROM reached;
SELECT path, count(*) FROM page JOIN link ON target = id
  GROUP BY path ORDER BY 2 DESC, 1 LIMIT 8;
UPDATE page SET words = words + length(path) WHERE path GLOB '/[2-5]/*';
DELETE FROM link WHERE target IN (SELECT id FROM page WHERE words % 4 = 0);
SELECT min(label), sum(words) FROM link LEFT JOIN page ON id = source;
