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
INSERT INTO "games" VALUES('11111111111111111111111111111111','[{"name": "Ann", "key": "3ba3f5f43b92602683c19aee62a20342b084dd5971ddd33808d81a328879a547", "gave_up": false, "missed_the_end": false, "wants_rematch": null}, {"name": "Bob", "key": "bdb339768bc5e4fecbe55a442056919b2b325907d49bcbf3bf8de13781996a83", "gave_up": false, "missed_the_end": false, "wants_rematch": null}]','{"type": "state", "version": 3, "hands": [["AC", "2C", "4C", "5D", "5S", "7C", "7H", "8H", "8S", "9C"], ["AS", "3C", "3S", "4S", "5C", "6C", "7D", "9S", "TC", "TS"]], "stock": ["AD", "6S", "7S", "9H", "2H", "8C", "5H", "8D", "3D", "6D", "2D", "AH", "4D", "6H", "2S", "9D", "TH", "3H", "TD", "4H"], "seed": "3", "decks": [null], "loose": [], "builds": [], "piles": [[], []], "ordered_piles": [[], []], "sweeps": [0, 0], "scores": [0, 0], "dealer": 1, "to_move": 0, "last_capturer": null, "deal_number": 1, "round_number": 1, "round_count": 2, "deal_over": false, "game_over": false, "winner": null, "rules": {"players": 2, "partnerships": false, "values": "classic", "faces": "one", "building": true, "draw": false, "target": 1, "raise_own_build": false, "raise_with_loose": false, "builds_in_sums": false, "merge_equal_builds": true, "scoring": {"most_cards": 2, "most_spades": 2, "big_cassino": 2, "little_cassino": 1, "ace": 1, "sweep": 0, "last_capture": 0, "each_spade": 0, "jack_of_spades": 0, "sweeps_cancel": false, "last_round_sweeps": true, "sweeps_until": null, "ties": "split"}, "one_build": true, "add_for_partner": true, "add_to_opponent": false, "raise_partner_build": false, "owner_may_trail_last_round": true, "pack": "forty", "hand_size": 10, "table_size": 0, "stealing": true}, "opening": {"dealer": 1, "to_move": 0, "scores": [0, 0], "hand_sizes": [10, 10], "stock_size": 20, "loose": [], "builds": [], "piles": [[], []], "sweeps": [0, 0], "last_capturer": null, "ordered_piles": [[], []]}, "log": [], "deals": []}',1.79854019979526877403e+09,1.7985401954367644787e+09);
INSERT INTO "games" VALUES('22222222222222222222222222222222','[{"name": "Ann", "key": "3ba3f5f43b92602683c19aee62a20342b084dd5971ddd33808d81a328879a547", "gave_up": false, "missed_the_end": true, "wants_rematch": null}, {"name": "Bob", "key": "bdb339768bc5e4fecbe55a442056919b2b325907d49bcbf3bf8de13781996a83", "gave_up": false, "missed_the_end": false, "wants_rematch": null}]','{"type": "state", "version": 1, "hands": [["9H"], ["3C"]], "stock": [], "seed": "672222403362554125821656791972588064413", "decks": null, "loose": ["AS", "9D"], "builds": [], "piles": [[], []], "sweeps": [0, 0], "scores": [20, 0], "dealer": 1, "to_move": 0, "last_capturer": null, "deal_number": 1, "round_number": 6, "round_count": 6, "deal_over": false, "game_over": false, "winner": null, "rules": {"players": 2, "partnerships": false, "values": "classic", "faces": "one", "building": true, "draw": false, "target": 21, "raise_own_build": true, "raise_with_loose": false, "builds_in_sums": false, "merge_equal_builds": false, "scoring": {"most_cards": 3, "most_spades": 1, "big_cassino": 2, "little_cassino": 1, "ace": 1, "sweep": 1, "last_capture": 0, "each_spade": 0, "jack_of_spades": 0, "sweeps_cancel": false, "last_round_sweeps": true, "sweeps_until": null}}, "opening": {"dealer": 1, "to_move": 0, "scores": [20, 0], "hand_sizes": [1, 1], "stock_size": 0, "loose": ["AS", "9D"], "builds": [], "piles": [[], []], "sweeps": [0, 0], "last_capturer": null}, "log": [], "deals": []}',1.79854020053811192517e+09,1.79854019559988713263e+09);
INSERT INTO "games" VALUES('33333333333333333333333333333333','[{"name": "Ann", "key": "3ba3f5f43b92602683c19aee62a20342b084dd5971ddd33808d81a328879a547", "gave_up": false, "missed_the_end": true, "wants_rematch": true}, {"name": "Bob", "key": "bdb339768bc5e4fecbe55a442056919b2b325907d49bcbf3bf8de13781996a83", "gave_up": false, "missed_the_end": false, "wants_rematch": false}]','{"type": "state", "version": 1, "hands": [["9H"], ["3C"]], "stock": [], "seed": "547333462618298117532436000086678162980", "decks": null, "loose": ["AS", "9D"], "builds": [], "piles": [[], []], "sweeps": [0, 0], "scores": [20, 0], "dealer": 1, "to_move": 0, "last_capturer": null, "deal_number": 1, "round_number": 6, "round_count": 6, "deal_over": false, "game_over": false, "winner": null, "rules": {"players": 2, "partnerships": false, "values": "classic", "faces": "one", "building": true, "draw": false, "target": 21, "raise_own_build": true, "raise_with_loose": false, "builds_in_sums": false, "merge_equal_builds": false, "scoring": {"most_cards": 3, "most_spades": 1, "big_cassino": 2, "little_cassino": 1, "ace": 1, "sweep": 1, "last_capture": 0, "each_spade": 0, "jack_of_spades": 0, "sweeps_cancel": false, "last_round_sweeps": true, "sweeps_until": null}}, "opening": {"dealer": 1, "to_move": 0, "scores": [20, 0], "hand_sizes": [1, 1], "stock_size": 0, "loose": ["AS", "9D"], "builds": [], "piles": [[], []], "sweeps": [0, 0], "last_capturer": null}, "log": [], "deals": []}',1.79854020080779743195e+09,1.79854019562805247304e+09);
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
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,0,'{"type": "trail", "version": 1, "card": "5D", "targets": []}',1.79854019982833266255e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,1,'{"type": "trail", "version": 1, "card": "TC", "targets": []}',1.79854019985605359079e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,2,'{"type": "trail", "version": 1, "card": "9C", "targets": []}',1.79854019988720202445e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,3,'{"type": "build", "version": 1, "card": "5C", "targets": ["5D", "TC"], "value": 10}',1.79854019995526719088e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,4,'{"type": "trail", "version": 1, "card": "4C", "targets": []}',1.79854019997519683831e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,5,'{"type": "build", "version": 1, "card": "6C", "targets": ["4C", "5C", "5D", "TC"], "value": 10}',1.79854020003130102159e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,6,'{"type": "trail", "version": 1, "card": "8H", "targets": []}',1.79854020005997347836e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,7,'{"type": "capture", "version": 1, "card": "TS", "targets": ["4C", "5C", "5D", "6C", "TC"]}',1.79854020009534597401e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,8,'{"type": "trail", "version": 1, "card": "5S", "targets": []}',1.79854020012714743616e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,9,'{"type": "capture", "version": 1, "card": "9S", "targets": ["9C"]}',1.79854020015873432162e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,10,'{"type": "trail", "version": 1, "card": "AC", "targets": []}',1.79854020018303775783e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,11,'{"type": "build", "version": 1, "card": "3S", "targets": ["AC"], "value": 4}',1.7985402002233731747e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,12,'{"type": "trail", "version": 1, "card": "7C", "targets": []}',1.79854020025538945204e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,13,'{"type": "capture", "version": 1, "card": "4S", "targets": ["AC", "3S"]}',1.7985402003013477325e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,14,'{"type": "capture", "version": 1, "card": "7H", "targets": ["7C"]}',1.79854020034322595591e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,15,'{"type": "trail", "version": 1, "card": "3C", "targets": []}',1.79854020037095928188e+09);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,16,'{"type": "trail", "version": 1, "card": "2C", "targets": []}',1798540200.40324);
INSERT INTO "steps" VALUES('11111111111111111111111111111111',1,17,'{"type": "capture", "version": 1, "card": "7D", "targets": ["2C", "5S", "7C", "7H"]}',1.79854020047537136077e+09);
INSERT INTO "steps" VALUES('22222222222222222222222222222222',1,0,'{"type": "capture", "version": 1, "card": "9H", "targets": ["9D"]}',1.79854020057533192634e+09);
INSERT INTO "steps" VALUES('22222222222222222222222222222222',1,1,'{"type": "trail", "version": 1, "card": "3C", "targets": []}',1.79854020060739088057e+09);
INSERT INTO "steps" VALUES('33333333333333333333333333333333',1,0,'{"type": "capture", "version": 1, "card": "9H", "targets": ["9D"]}',1.79854020071581339841e+09);
INSERT INTO "steps" VALUES('33333333333333333333333333333333',1,1,'{"type": "trail", "version": 1, "card": "3C", "targets": []}',1.79854020074740171431e+09);
CREATE INDEX games_by_visit ON games (visited);
CREATE INDEX listings_by_game ON listings (game);
COMMIT;
