PRAGMA application_id = 1145652037;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE documents (
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        name TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (kind, key)
    );
INSERT INTO "documents" VALUES('inventory','63c0efd6c1244ef9ae558c745808bfd1','My dice','{
  "diceCounts": {
    "odd": 2
  },
  "badgeIds": []
}
');
INSERT INTO "documents" VALUES('inventory','d616b707de9a48be983272af43675b18','Modded','{
  "diceCounts": {
    "weighted": 1,
    "custom_kostka": 2
  },
  "badgeIds": [
    "gold_tyche"
  ],
  "customDice": [
    {
      "id": "custom_kostka",
      "name": "Kostka \u0161t\u011bst\u00ed",
      "weights": [
        3,
        1,
        1,
        0,
        2.5,
        1
      ],
      "joker": "combo"
    }
  ]
}
');
COMMIT;
