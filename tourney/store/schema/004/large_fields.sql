CREATE INDEX entrants_by_player ON entrants (tournament_id, player_id, is_stored_version);
-- A race of more than 50 has no totals by pair, so standings must know whether there is one.
CREATE INDEX large_races ON seats (game_id) WHERE seat = 50;
