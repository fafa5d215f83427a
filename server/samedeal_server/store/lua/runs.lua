-- A run's life: opened, taken, appended to, sealed.
local NOBODY = "-"
-- The run of a player who was erased during it lasts only for its round to see it end.
local ERASED_RUN_S = 60

local function open_run(run)
  local journal = key.journal(run.id, NOBODY)
  call("HSET", key.run(run.id), "spec", run.spec, "player", run.player, "game", run.game)
  call("HSET", key.run(run.id), "deadline_at", run.deadline_at, "epoch", 0, "holder", NOBODY)
  -- Redis keeps no empty list, and the fence needs this one to exist.
  call("RPUSH", journal, "start")
  for _, entry in ipairs(run.entries) do call("RPUSH", journal, entry) end
  call("ZADD", key.deadlines, run.deadline_at, run.id)
  call("HINCRBY", key.round(run.round), "open", 1)
  if run.challenge and call("EXISTS", key.challenge(run.challenge)) == 1 then
    call("HSETNX", key.challenge(run.challenge), "first:" .. run.player, run.id)
  end
end

-- With `seq`, answers true instead while an unsealed run has exactly that many moves.
function op.read_run(id, seq)
  local spec, player, deadline_at, epoch, holder, outcome, moves = unpack(
    call("HMGET", key.run(id), "spec", "player", "deadline_at", "epoch", "holder", "outcome", "moves")
  )
  if not spec then return false end
  if not outcome then
    if seq == call("LLEN", key.journal(id, holder)) - 1 then return true end
    moves = table.concat(call("LRANGE", key.journal(id, holder), 1, -1), ",")
  end
  return { spec, name_of(player), tonumber(deadline_at), tonumber(epoch), holder, outcome, moves }
end

-- Become the run's only writer. A room passes its seat's claim as the `epoch`. A daily run has
-- no room, so it takes the next epoch, and it is here that another `tab` is turned away.
function op.take_run(id, holder, epoch, tab, takeover)
  local old_epoch, old_holder, old_tab, outcome, player, game =
    unpack(call("HMGET", key.run(id), "epoch", "holder", "tab", "outcome", "player", "game"))
  if not old_epoch then return { false, false } end
  if not outcome then
    epoch = epoch or old_epoch + 1
    if epoch < tonumber(old_epoch) or (old_tab and old_tab ~= tab and not takeover) then
      return false
    end
    call("RENAME", key.journal(id, old_holder), key.journal(id, holder))
    call("HSET", key.run(id), "epoch", epoch, "holder", holder, "tab", tab)
    if old_holder ~= NOBODY then announce("taken", id, epoch) end
  end
  return { op.read_run(id), call("HGET", key.player(player), "best:" .. game) }
end

-- Each item is {run, holder, the seq of its last entry, entries...}. Returns the indexes of those
-- that are not stored. Appending first and checking after makes the usual case one command.
function op.append(batch)
  local failed = {}
  for i, item in ipairs(batch) do
    local journal, count = key.journal(item[1], item[2]), #item - 3
    local stored = call("RPUSHX", journal, unpack(item, 4)) - 1
    if stored ~= item[3] then
      if stored >= 0 then call("RPOP", journal, count) end
      -- A retry finds its own entries there already: nobody else writes under this holder.
      if stored - count ~= item[3] then failed[#failed + 1] = i - 1 end
    end
  end
  return failed
end

-- Close the run and record its outcome everywhere, once. Returns the outcome that stands, or
-- false if the run has changed hands or length since the caller folded it.
function op.seal(seal, now_at)
  local run, journal = key.run(seal.run), key.journal(seal.run, seal.holder)
  local outcome = call("HGET", run, "outcome")
  if outcome or call("LLEN", journal) - 1 ~= seal.length then return outcome end

  local moves = table.concat(call("LRANGE", journal, 1, seal.counted), ",")
  call("HSET", run, "outcome", seal.outcome, "moves", moves)
  call("EXPIRE", run, seal.run_keep_s)
  call("DEL", journal)
  call("ZREM", key.deadlines, seal.run)
  announce("sealed", seal.run)

  local round = key.round(seal.round)
  if call("EXISTS", round) == 1 then call("HINCRBY", round, "open", -1) end
  if seal.room and call("EXISTS", key.room(seal.room)) == 1 then
    call("HSET", key.room(seal.room), "outcome:" .. seal.run, seal.outcome)
    announce("room", seal.room, call("HINCRBY", key.room(seal.room), "version", 1))
  end
  if seal.live then call("ZREM", key.live(seal.live), seal.player) end
  if seal.player and name_of(seal.player) then
    remember(seal)
    op.offer_rows(seal.rows, now_at, seal.run_keep_s)
  elseif seal.player then
    call("EXPIRE", run, ERASED_RUN_S)
  end
  return seal.outcome
end

function op.overdue(before_at, limit)
  return call("ZRANGE", key.deadlines, "-inf", before_at, "BYSCORE", "LIMIT", 0, limit)
end

function op.review(id, review)
  if review and call("EXISTS", key.run(id)) == 1 then call("HSET", key.run(id), "review", review) end
  return call("HGET", key.run(id), "review")
end
