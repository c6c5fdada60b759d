"""What a scraping tutorial does: a SELECT and an upsert per record. Prints the number of history rows."""

import hashlib
import json
import re
import sqlite3
import sys

dump, path = sys.argv[1:]
db = sqlite3.connect(path)
db.executescript("""
    PRAGMA journal_mode = WAL;
    CREATE TABLE products (url TEXT PRIMARY KEY, sku TEXT, name TEXT, price_cents INTEGER, currency TEXT,
        in_stock INTEGER, content_hash TEXT, first_seen TEXT, last_seen TEXT);
    CREATE TABLE price_history (url TEXT, price_cents INTEGER, currency TEXT, in_stock INTEGER, observed_at TEXT);
""")

with open(dump, encoding="utf-8") as lines:
    for number, line in enumerate(lines, 1):
        record = json.loads(line)
        url, name, seen = record["url"], record["name"].strip(), record["scraped_at"]
        cents = round(float(re.sub(r"[^\d.]", "", record["price"])) * 100)
        in_stock = record["stock"].lower() == "in stock"
        digest = hashlib.sha256(f"{name}|{record['sku']}|{cents}|{in_stock}".encode()).hexdigest()
        known = db.execute("SELECT content_hash FROM products WHERE url = ?", (url,)).fetchone()
        db.execute(
            """INSERT INTO products VALUES (?, ?, ?, ?, 'USD', ?, ?, ?, ?) ON CONFLICT (url) DO UPDATE SET
               name = excluded.name, price_cents = excluded.price_cents, in_stock = excluded.in_stock,
               content_hash = excluded.content_hash, last_seen = excluded.last_seen""",
            (url, record["sku"], name, cents, in_stock, digest, seen, seen),
        )
        if known is None or known[0] != digest:
            db.execute("INSERT INTO price_history VALUES (?, ?, 'USD', ?, ?)", (url, cents, in_stock, seen))
        if number % 100_000 == 0:
            db.commit()

db.commit()
print(db.execute("SELECT count(*) FROM price_history").fetchone()[0])
