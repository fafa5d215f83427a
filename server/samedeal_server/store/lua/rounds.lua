-- Rounds, their seeds, and the stock of proved deals.

function op.add_stock(game, seed)
  if seed then
    call("SADD", key.stock(game), seed)
    announce("stocked", game)
  end
  return call("SCARD", key.stock(game))
end

-- The round's seed. The first caller decides it: `seed` if given, otherwise one taken from the
-- stock for good. False while the stock is empty.
function op.claim_seed(id, game, seed, entries_until, keep_s)
  local round = key.round(id)
  local claimed = call("HGET", round, "seed")
  if claimed then return claimed end
  if not seed then
    seed = call("SPOP", key.stock(game))
    if not seed then return false end
    announce("dealt", game)
  end
  call("HSET", round, "seed", seed, "open", 0, "entries_until", entries_until)
  call("EXPIRE", round, keep_s)
  return seed
end

-- Whoever first finds the round over marks it closed, so no run can open after its seed is out.
function op.read_round(id, now_at)
  local round = key.round(id)
  local seed, open, entries_until, closed, runs =
    unpack(call("HMGET", round, "seed", "open", "entries_until", "closed", "runs"))
  if not seed then return false end
  if not closed and open == "0" and now_at >= tonumber(entries_until) then
    closed = call("HSET", round, "closed", 1)
  end
  return { seed, closed, runs or "" }
end

-- The player's one run of the day: the existing one, or else `run`. False if the day is closed.
function op.enter_daily(run, date, live)
  local player, attempt = key.player(run.player), "daily:" .. run.game .. ":" .. date
  local first = call("HGET", player, attempt)
  if first then return first end
  if not name_of(run.player) or call("HEXISTS", key.round(run.round), "closed") == 1 then
    return false
  end
  open_run(run)
  call("HSET", player, attempt, run.id)
  if live then call("ZADD", key.live(live), 0, run.player) end
  return run.id
end
