-- A database of schema version 1: two friends in their second deal, a bot to move, and an invitation.
PRAGMA application_id = 1130460019;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE games (
        id TEXT PRIMARY KEY,
        players TEXT NOT NULL,
        start TEXT NOT NULL,
        visited REAL NOT NULL
    );
INSERT INTO "games" VALUES('11111111111111111111111111111111','[{"name": "Ann", "key": "3ba3f5f43b92602683c19aee62a20342b084dd5971ddd33808d81a328879a547"}, {"name": "Bob", "key": "bdb339768bc5e4fecbe55a442056919b2b325907d49bcbf3bf8de13781996a83"}]','{"type": "state", "version": 1, "hands": [["AS", "5S", "7C", "TC"], ["3S", "6D", "TS", "QC"]], "stock": ["3C", "9H", "2C", "2D", "KD", "KC", "5C", "8C", "AD", "6S", "3H", "8S", "9C", "JD", "QS", "7D", "QD", "5H", "AH", "4H", "2S", "6H", "AC", "KS", "9S", "5D", "8D", "KH", "2H", "4D", "4S", "8H", "JH", "6C", "TD", "7S", "7H", "JS", "TH", "4C"], "seed": "1267650600228229401496703205383", "decks": [null], "loose": ["3D", "9D", "JC", "QH"], "builds": [], "piles": [[], []], "sweeps": [0, 0], "scores": [0, 0], "dealer": 1, "to_move": 0, "last_capturer": null, "deal_number": 1, "round_number": 1, "round_count": 6, "deal_over": false, "game_over": false, "winner": null, "rules": {"players": 2, "partnerships": false, "values": "royal", "faces": "one", "building": true, "draw": false, "target": 21, "raise_own_build": true, "raise_with_loose": false, "builds_in_sums": false, "merge_equal_builds": false, "scoring": {"most_cards": 3, "most_spades": 1, "big_cassino": 2, "little_cassino": 1, "ace": 1, "sweep": 0, "last_capture": 0, "each_spade": 0, "jack_of_spades": 0, "sweeps_cancel": false, "last_round_sweeps": true, "sweeps_until": null}}, "opening": {"dealer": 1, "to_move": 0, "scores": [0, 0], "hand_sizes": [4, 4], "stock_size": 40, "loose": ["3D", "9D", "JC", "QH"], "builds": [], "piles": [[], []], "sweeps": [0, 0], "last_capturer": null}, "log": [], "deals": []}',1.79818100220933079717e+09);
INSERT INTO "games" VALUES('22222222222222222222222222222222','[{"name": "Ann", "key": "3ba3f5f43b92602683c19aee62a20342b084dd5971ddd33808d81a328879a547"}, {"name": "Expert", "key": null}]','{"type": "state", "version": 1, "hands": [["4H", "TC", "KC", "KD"], ["2C", "3S", "6C", "KH"]], "stock": ["9C", "8S", "7D", "8D", "4S", "4D", "QC", "4C", "6H", "2H", "KS", "8H", "TS", "AC", "JS", "6D", "5S", "TH", "AH", "JC", "3D", "TD", "9H", "AD", "7C", "8C", "QH", "5H", "3C", "7S", "9D", "QS", "2S", "6S", "5D", "JD", "JH", "AS", "QD", "2D"], "seed": "2", "decks": [null], "loose": ["3H", "5C", "7H", "9S"], "builds": [], "piles": [[], []], "sweeps": [0, 0], "scores": [0, 0], "dealer": 1, "to_move": 0, "last_capturer": null, "deal_number": 1, "round_number": 1, "round_count": 6, "deal_over": false, "game_over": false, "winner": null, "rules": {"players": 2, "partnerships": false, "values": "classic", "faces": "one", "building": true, "draw": false, "target": 21, "raise_own_build": true, "raise_with_loose": false, "builds_in_sums": false, "merge_equal_builds": false, "scoring": {"most_cards": 3, "most_spades": 1, "big_cassino": 2, "little_cassino": 1, "ace": 1, "sweep": 1, "last_capture": 0, "each_spade": 0, "jack_of_spades": 0, "sweeps_cancel": false, "last_round_sweeps": true, "sweeps_until": null}}, "opening": {"dealer": 1, "to_move": 0, "scores": [0, 0], "hand_sizes": [4, 4], "stock_size": 40, "loose": ["3H", "5C", "7H", "9S"], "builds": [], "piles": [[], []], "sweeps": [0, 0], "last_capturer": null}, "log": [], "deals": []}',1.79818100221549773218e+09);
INSERT INTO "games" VALUES('33333333333333333333333333333333','[{"name": "Ann", "key": "3ba3f5f43b92602683c19aee62a20342b084dd5971ddd33808d81a328879a547"}]','{"type": "state", "version": 1, "hands": [["4C", "5D", "9C", "QD"], ["AC", "7H", "8S", "JD"]], "stock": ["5S", "KH", "TC", "6C", "JH", "5C", "7D", "KD", "AS", "3C", "3S", "TS", "4S", "QC", "9S", "AD", "6S", "7S", "9H", "2H", "8C", "5H", "JS", "KS", "KC", "8D", "QS", "QH", "3D", "6D", "2D", "AH", "4D", "6H", "2S", "9D", "TH", "3H", "TD", "4H"], "seed": "3", "decks": [null], "loose": ["2C", "7C", "8H", "JC"], "builds": [], "piles": [[], []], "sweeps": [0, 0], "scores": [0, 0], "dealer": 1, "to_move": 0, "last_capturer": null, "deal_number": 1, "round_number": 1, "round_count": 6, "deal_over": false, "game_over": false, "winner": null, "rules": {"players": 2, "partnerships": false, "values": "classic", "faces": "all", "building": false, "draw": false, "target": 21, "raise_own_build": true, "raise_with_loose": false, "builds_in_sums": false, "merge_equal_builds": false, "scoring": {"most_cards": 3, "most_spades": 1, "big_cassino": 2, "little_cassino": 1, "ace": 1, "sweep": 1, "last_capture": 0, "each_spade": 0, "jack_of_spades": 0, "sweeps_cancel": false, "last_round_sweeps": true, "sweeps_until": null}}, "opening": {"dealer": 1, "to_move": 0, "scores": [0, 0], "hand_sizes": [4, 4], "stock_size": 40, "loose": ["2C", "7C", "8H", "JC"], "builds": [], "piles": [[], []], "sweeps": [0, 0], "last_capturer": null}, "log": [], "deals": []}',1.79818100221602582928e+09);
CREATE TABLE steps (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        deal INTEGER NOT NULL,
        play INTEGER NOT NULL,
        move TEXT, -- NULL for the next deal
        PRIMARY KEY (game, deal, play)
    ) WITHOUT ROWID;
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,0,'{"type": "build", "version": 1, "card": "5S", "targets": ["9D"], "value": 14}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,1,'{"type": "capture", "version": 1, "card": "3S", "targets": ["3D"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,2,'{"type": "capture", "version": 1, "card": "AS", "targets": ["5S", "9D"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,3,'{"type": "capture", "version": 1, "card": "QC", "targets": ["QH"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,4,'{"type": "trail", "version": 1, "card": "7C", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,5,'{"type": "trail", "version": 1, "card": "6D", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,6,'{"type": "trail", "version": 1, "card": "TC", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,7,'{"type": "capture", "version": 1, "card": "TS", "targets": ["TC"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,8,'{"type": "build", "version": 1, "card": "2C", "targets": ["7C"], "value": 9}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,9,'{"type": "trail", "version": 1, "card": "KC", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,10,'{"type": "build", "version": 1, "card": "3C", "targets": ["6D"], "value": 9}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,11,'{"type": "capture", "version": 1, "card": "KD", "targets": ["KC"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,12,'{"type": "capture", "version": 1, "card": "9H", "targets": ["2C", "3C", "6D", "7C"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,13,'{"type": "trail", "version": 1, "card": "5C", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,14,'{"type": "trail", "version": 1, "card": "2D", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,15,'{"type": "trail", "version": 1, "card": "8C", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,16,'{"type": "build", "version": 1, "card": "3H", "targets": ["JC"], "value": 14}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,17,'{"type": "capture", "version": 1, "card": "7D", "targets": ["2D", "5C"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,18,'{"type": "build", "version": 1, "card": "6S", "targets": ["8C"], "value": 14}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,19,'{"type": "trail", "version": 1, "card": "9C", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,20,'{"type": "capture", "version": 1, "card": "AD", "targets": ["3H", "6S", "8C", "JC"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,21,'{"type": "trail", "version": 1, "card": "JD", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,22,'{"type": "trail", "version": 1, "card": "8S", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,23,'{"type": "trail", "version": 1, "card": "QS", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,24,'{"type": "build", "version": 1, "card": "5H", "targets": ["9C"], "value": 14}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,25,'{"type": "build", "version": 1, "card": "2S", "targets": ["5H", "9C", "QS"], "value": 14}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,26,'{"type": "capture", "version": 1, "card": "AH", "targets": ["2S", "5H", "9C", "QS"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,27,'{"type": "build", "version": 1, "card": "6H", "targets": ["8S"], "value": 14}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,28,'{"type": "trail", "version": 1, "card": "4H", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,29,'{"type": "capture", "version": 1, "card": "AC", "targets": ["6H", "8S"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,30,'{"type": "trail", "version": 1, "card": "QD", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,31,'{"type": "trail", "version": 1, "card": "KS", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,32,'{"type": "build", "version": 1, "card": "5D", "targets": ["4H"], "value": 9}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,33,'{"type": "trail", "version": 1, "card": "4D", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,34,'{"type": "capture", "version": 1, "card": "KH", "targets": ["KS"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,35,'{"type": "capture", "version": 1, "card": "4S", "targets": ["4D"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,36,'{"type": "capture", "version": 1, "card": "9S", "targets": ["4H", "5D"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,37,'{"type": "trail", "version": 1, "card": "2H", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,38,'{"type": "trail", "version": 1, "card": "8D", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,39,'{"type": "capture", "version": 1, "card": "8H", "targets": ["8D"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,40,'{"type": "capture", "version": 1, "card": "JH", "targets": ["JD"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,41,'{"type": "trail", "version": 1, "card": "4C", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,42,'{"type": "build", "version": 1, "card": "6C", "targets": ["4C"], "value": 10}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,43,'{"type": "capture", "version": 1, "card": "TH", "targets": ["4C", "6C"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,44,'{"type": "trail", "version": 1, "card": "7S", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,45,'{"type": "capture", "version": 1, "card": "7H", "targets": ["7S"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,46,'{"type": "trail", "version": 1, "card": "TD", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,47,'{"type": "trail", "version": 1, "card": "JS", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,48,NULL);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',2,0,'{"type": "build", "version": 1, "card": "6C", "targets": ["4C", "4H"], "value": 14}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',2,1,'{"type": "capture", "version": 1, "card": "9H", "targets": ["9C"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',2,2,'{"type": "capture", "version": 1, "card": "AC", "targets": ["4C", "4H", "6C"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',2,3,'{"type": "trail", "version": 1, "card": "TC", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',2,4,'{"type": "capture", "version": 1, "card": "TS", "targets": ["TC"]}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',2,5,'{"type": "trail", "version": 1, "card": "7S", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',2,6,'{"type": "trail", "version": 1, "card": "5S", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',2,7,'{"type": "trail", "version": 1, "card": "TH", "targets": []}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',2,8,'{"type": "build", "version": 1, "card": "2S", "targets": ["5S", "7S"], "value": 7}');
INSERT INTO "steps" VALUES('11111111111111111111111111111111',2,9,'{"type": "capture", "version": 1, "card": "QH", "targets": ["QS"]}');
INSERT INTO "steps" VALUES('22222222222222222222222222222222',1,0,'{"type": "trail", "version": 1, "card": "4H", "targets": []}');
CREATE INDEX games_by_visit ON games (visited);
COMMIT;
