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
INSERT INTO "documents" VALUES('build','0b5c1f0e7a6d4c59a3f2e8d1b4c7a690','Magus','{
  "name": "Magus",
  "system": "pf2",
  "dialect": "roll20",
  "all_attacks": {
    "bonus": 1,
    "damage": "2",
    "extra_damage": "1d4"
  },
  "attacks": [
    {
      "name": "Me\u010d",
      "bonus": 9,
      "damage": "1d8r<2+4",
      "extra_damage": "1d6",
      "crit_damage": "1d10",
      "bypass_damage": "1d3",
      "count": 2,
      "agile": true,
      "deadly": 10,
      "fatal": 12,
      "save_dc": null
    },
    {
      "name": "Arc",
      "bonus": 0,
      "damage": "3d4",
      "extra_damage": "",
      "crit_damage": "",
      "bypass_damage": "",
      "count": 1,
      "agile": false,
      "deadly": null,
      "fatal": null,
      "save_dc": 20
    }
  ],
  "toggles": [
    {
      "name": "Haste",
      "bonus": "1d4",
      "damage": "1",
      "extra_damage": "1d2",
      "on": true,
      "extra_attack": true
    },
    {
      "name": "Flanking",
      "bonus": 2,
      "damage": "",
      "extra_damage": "",
      "on": false,
      "extra_attack": false
    }
  ],
  "target": {
    "armor_class": 19,
    "damage_reduction": 3,
    "miss_chance": 0.2,
    "crit_immune": true,
    "hit_points": 40,
    "save_bonus": 8,
    "weakness": 5
  }
}
');
COMMIT;
