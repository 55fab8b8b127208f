-- Inserts, indexes, joins, grouping, sorting, windows, a trigger and a rollback.
CREATE TABLE customer(id INTEGER PRIMARY KEY, name TEXT UNIQUE, city TEXT,
                      spent INTEGER DEFAULT 0);
CREATE TABLE item(id INTEGER PRIMARY KEY, title TEXT, price INTEGER CHECK (price > 0));
CREATE TABLE sale(id INTEGER PRIMARY KEY, customer INTEGER, item INTEGER,
                  amount INTEGER, day TEXT);
CREATE VIEW draw AS
  WITH RECURSIVE next(n, x) AS (
    SELECT 1, 149 UNION ALL SELECT n + 1, (x * 75 + 74) % 65537 FROM next)
  SELECT n, x FROM next;

BEGIN;
INSERT INTO customer(name, city)
  SELECT printf('%s-%04x', char(97 + x % 26, 97 + x % 7, 97 + x % 19), x),
         'city ' || x % 12 FROM draw LIMIT 120;
INSERT INTO item(title, price) SELECT hex(x) || ' ' || n, 1 + x % 900 FROM draw LIMIT 60;
CREATE INDEX sale_by_customer ON sale(customer, day);
INSERT INTO sale(customer, item, amount, day)
  SELECT 1 + x % 120, 1 + x / 7 % 60, 1 + x % 5,
         printf('2001-%02d-%02d', 1 + x % 12, 1 + x % 28) FROM draw LIMIT 500;
CREATE INDEX sale_by_item ON sale(item);
COMMIT;

SELECT city, count(*), sum(amount * price) FROM sale
  JOIN customer ON customer.id = sale.customer JOIN item ON item.id = sale.item
  GROUP BY city ORDER BY 3 DESC;
SELECT substr(day, 1, 7) AS month, count(DISTINCT item), max(amount) FROM sale
  GROUP BY month HAVING count(*) > 30;
SELECT name FROM customer WHERE name LIKE '%a%-_3%' OR NOT EXISTS (
  SELECT 1 FROM sale WHERE sale.customer = customer.id AND day > '2001-03')
  ORDER BY name LIMIT 10;

UPDATE customer SET spent = coalesce((
  SELECT sum(amount * price) FROM sale JOIN item ON item.id = sale.item
  WHERE sale.customer = customer.id), 0);
SELECT city, name, spent FROM (
  SELECT *, rank() OVER (PARTITION BY city ORDER BY spent DESC) AS place FROM customer)
  WHERE place = 1 ORDER BY city, name;

CREATE TRIGGER refund AFTER DELETE ON sale BEGIN
  UPDATE customer SET spent = spent - old.amount * (
    SELECT price FROM item WHERE id = old.item) WHERE id = old.customer;
END;
BEGIN;
DELETE FROM sale WHERE item IN (SELECT id FROM item WHERE price < 200);
SELECT count(*), (SELECT sum(spent) FROM customer) FROM sale;
ROLLBACK;
SELECT count(*), (SELECT sum(spent) FROM customer) FROM sale;
