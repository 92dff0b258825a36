-- A database of schema version 3: a South African game, an end that Ann has not seen, and a declined rematch.
PRAGMA application_id = 1130460019;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE games (
        id TEXT PRIMARY KEY,
        players TEXT NOT NULL,
        start TEXT NOT NULL,
        visited REAL NOT NULL
    , made REAL);
INSERT INTO "games" VALUES('11111111111111111111111111111111','[{"name": "Ann", "key": "3ba3f5f43b92602683c19aee62a20342b084dd5971ddd33808d81a328879a547", "gave_up": false, "missed_the_end": false, "wants_rematch": null}, {"name": "Bob", "key": "bdb339768bc5e4fecbe55a442056919b2b325907d49bcbf3bf8de13781996a83", "gave_up": false, "missed_the_end": false, "wants_rematch": null}]','{"type": "state", "version": 1, "hands": [["4C", "5D", "9C", "QD"], ["AC", "7H", "8S", "JD"]], "stock": ["5S", "KH", "TC", "6C", "JH", "5C", "7D", "KD", "AS", "3C", "3S", "TS", "4S", "QC", "9S", "AD", "6S", "7S", "9H", "2H", "8C", "5H", "JS", "KS", "KC", "8D", "QS", "QH", "3D", "6D", "2D", "AH", "4D", "6H", "2S", "9D", "TH", "3H", "TD", "4H"], "seed": "3", "decks": [null], "loose": ["2C", "7C", "8H", "JC"], "builds": [], "piles": [[], []], "sweeps": [0, 0], "scores": [0, 0], "dealer": 1, "to_move": 0, "last_capturer": null, "deal_number": 1, "round_number": 1, "round_count": 6, "deal_over": false, "game_over": false, "winner": null, "rules": {"players": 2, "partnerships": false, "values": "classic", "faces": "one", "building": true, "draw": false, "target": 21, "raise_own_build": true, "raise_with_loose": false, "builds_in_sums": false, "merge_equal_builds": false, "scoring": {"most_cards": 3, "most_spades": 1, "big_cassino": 2, "little_cassino": 1, "ace": 1, "sweep": 1, "last_capture": 0, "each_spade": 0, "jack_of_spades": 0, "sweeps_cancel": false, "last_round_sweeps": true, "sweeps_until": null}}, "opening": {"dealer": 1, "to_move": 0, "scores": [0, 0], "hand_sizes": [4, 4], "stock_size": 40, "loose": ["2C", "7C", "8H", "JC"], "builds": [], "piles": [[], []], "sweeps": [0, 0], "last_capturer": null}, "log": [], "deals": []}',1.79853884666470146182e+09,1.79853884568879580493e+09);
INSERT INTO "games" VALUES('22222222222222222222222222222222','[{"name": "Ann", "key": "3ba3f5f43b92602683c19aee62a20342b084dd5971ddd33808d81a328879a547", "gave_up": false, "missed_the_end": true, "wants_rematch": null}, {"name": "Bob", "key": "bdb339768bc5e4fecbe55a442056919b2b325907d49bcbf3bf8de13781996a83", "gave_up": false, "missed_the_end": false, "wants_rematch": null}]','{"type": "state", "version": 1, "hands": [["9H"], ["3C"]], "stock": [], "seed": "650172497336236577410520142598113716818", "decks": null, "loose": ["AS", "9D"], "builds": [], "piles": [[], []], "sweeps": [0, 0], "scores": [20, 0], "dealer": 1, "to_move": 0, "last_capturer": null, "deal_number": 1, "round_number": 6, "round_count": 6, "deal_over": false, "game_over": false, "winner": null, "rules": {"players": 2, "partnerships": false, "values": "classic", "faces": "one", "building": true, "draw": false, "target": 21, "raise_own_build": true, "raise_with_loose": false, "builds_in_sums": false, "merge_equal_builds": false, "scoring": {"most_cards": 3, "most_spades": 1, "big_cassino": 2, "little_cassino": 1, "ace": 1, "sweep": 1, "last_capture": 0, "each_spade": 0, "jack_of_spades": 0, "sweeps_cancel": false, "last_round_sweeps": true, "sweeps_until": null}}, "opening": {"dealer": 1, "to_move": 0, "scores": [20, 0], "hand_sizes": [1, 1], "stock_size": 0, "loose": ["AS", "9D"], "builds": [], "piles": [[], []], "sweeps": [0, 0], "last_capturer": null}, "log": [], "deals": []}',1.79853884672132849692e+09,1.79853884570190572737e+09);
INSERT INTO "games" VALUES('33333333333333333333333333333333','[{"name": "Ann", "key": "3ba3f5f43b92602683c19aee62a20342b084dd5971ddd33808d81a328879a547", "gave_up": false, "missed_the_end": true, "wants_rematch": true}, {"name": "Bob", "key": "bdb339768bc5e4fecbe55a442056919b2b325907d49bcbf3bf8de13781996a83", "gave_up": false, "missed_the_end": false, "wants_rematch": false}]','{"type": "state", "version": 1, "hands": [["9H"], ["3C"]], "stock": [], "seed": "501100709534358367789482096262106600332", "decks": null, "loose": ["AS", "9D"], "builds": [], "piles": [[], []], "sweeps": [0, 0], "scores": [20, 0], "dealer": 1, "to_move": 0, "last_capturer": null, "deal_number": 1, "round_number": 6, "round_count": 6, "deal_over": false, "game_over": false, "winner": null, "rules": {"players": 2, "partnerships": false, "values": "classic", "faces": "one", "building": true, "draw": false, "target": 21, "raise_own_build": true, "raise_with_loose": false, "builds_in_sums": false, "merge_equal_builds": false, "scoring": {"most_cards": 3, "most_spades": 1, "big_cassino": 2, "little_cassino": 1, "ace": 1, "sweep": 1, "last_capture": 0, "each_spade": 0, "jack_of_spades": 0, "sweeps_cancel": false, "last_round_sweeps": true, "sweeps_until": null}}, "opening": {"dealer": 1, "to_move": 0, "scores": [20, 0], "hand_sizes": [1, 1], "stock_size": 0, "loose": ["AS", "9D"], "builds": [], "piles": [[], []], "sweeps": [0, 0], "last_capturer": null}, "log": [], "deals": []}',1.7985388467497758865e+09,1798538845.70936);
CREATE TABLE listings (
        player TEXT NOT NULL,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        PRIMARY KEY (player, game)
    ) WITHOUT ROWID;
INSERT INTO "listings" VALUES('3ba3f5f43b92602683c19aee62a20342b084dd5971ddd33808d81a328879a547','11111111111111111111111111111111');
INSERT INTO "listings" VALUES('bdb339768bc5e4fecbe55a442056919b2b325907d49bcbf3bf8de13781996a83','11111111111111111111111111111111');
INSERT INTO "listings" VALUES('3ba3f5f43b92602683c19aee62a20342b084dd5971ddd33808d81a328879a547','22222222222222222222222222222222');
INSERT INTO "listings" VALUES('3ba3f5f43b92602683c19aee62a20342b084dd5971ddd33808d81a328879a547','33333333333333333333333333333333');
CREATE TABLE steps (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        deal INTEGER NOT NULL,
        play INTEGER NOT NULL,
        move TEXT, made REAL, -- NULL for the next deal
        PRIMARY KEY (game, deal, play)
    ) WITHOUT ROWID;
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,0,'{"type": "trail", "version": 1, "card": "4C", "targets": []}',1.79853884666916298863e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,1,'{"type": "capture", "version": 1, "card": "8S", "targets": ["8H"]}',1.7985388466739268303e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,2,'{"type": "trail", "version": 1, "card": "QD", "targets": []}',1.79853884667670798304e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,3,'{"type": "capture", "version": 1, "card": "JD", "targets": ["JC"]}',1.79853884668011903763e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,4,'{"type": "capture", "version": 1, "card": "9C", "targets": ["2C", "7C"]}',1.79853884668413090703e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,5,'{"type": "trail", "version": 1, "card": "AC", "targets": []}',1.79853884668671226503e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,6,'{"type": "capture", "version": 1, "card": "5D", "targets": ["AC", "4C"]}',1.79853884669048357013e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,7,'{"type": "trail", "version": 1, "card": "7H", "targets": []}',1.79853884669306063651e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,8,'{"type": "trail", "version": 1, "card": "6C", "targets": []}',1.79853884669570279124e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,9,'{"type": "trail", "version": 1, "card": "JH", "targets": []}',1.79853884670070338254e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,10,'{"type": "trail", "version": 1, "card": "KH", "targets": []}',1.79853884670363736155e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,11,'{"type": "capture", "version": 1, "card": "7D", "targets": ["7H"]}',1.79853884670749568936e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,12,'{"type": "trail", "version": 1, "card": "TC", "targets": []}',1.7985388467107036114e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,13,'{"type": "capture", "version": 1, "card": "KD", "targets": ["KH"]}',1.79853884671433138847e+09);
INSERT INTO "steps" VALUES('22222222222222222222222222222222',1,0,'{"type": "capture", "version": 1, "card": "9H", "targets": ["9D"]}',1.79853884672567152979e+09);
INSERT INTO "steps" VALUES('22222222222222222222222222222222',1,1,'{"type": "trail", "version": 1, "card": "3C", "targets": []}',1.79853884672891473767e+09);
INSERT INTO "steps" VALUES('33333333333333333333333333333333',1,0,'{"type": "capture", "version": 1, "card": "9H", "targets": ["9D"]}',1.79853884674146080016e+09);
INSERT INTO "steps" VALUES('33333333333333333333333333333333',1,1,'{"type": "trail", "version": 1, "card": "3C", "targets": []}',1.79853884674450349807e+09);
CREATE INDEX games_by_visit ON games (visited);
CREATE INDEX listings_by_game ON listings (game);
COMMIT;
