-- Guests, their history and their challenges.
local HISTORY_RUNS = 5000

local function keep_player(player, keep_s)
  call("EXPIRE", key.player(player), keep_s)
  call("EXPIRE", key.history(player), keep_s)
end

local function remember(seal)
  local player = key.player(seal.player)
  call("LPUSH", key.history(seal.player), seal.outcome)
  call("LTRIM", key.history(seal.player), 0, HISTORY_RUNS - 1)
  keep_player(seal.player, seal.player_keep_s)
  if seal.best then
    local standing = "best_standing:" .. seal.game
    if seal.best < (tonumber(call("HGET", player, standing)) or math.huge) then
      call("HSET", player, standing, seal.best, "best:" .. seal.game, seal.outcome)
    end
  end
  -- Only the race begun first counts: in any later one the friend has seen the cards.
  local challenge = seal.challenge and key.challenge(seal.challenge)
  if challenge and call("HGET", challenge, "first:" .. seal.player) == seal.run then
    call("HSET", challenge, "friend:" .. seal.player, seal.outcome)
  end
end

function op.add_player(player, name, secret, bot, now_at, keep_s)
  call("HSET", key.player(player), "name", name, "secret", secret, "created_at", now_at)
  if bot then call("HSET", key.player(player), "bot", 1) end
  keep_player(player, keep_s)
end

function op.sign_in(player, secret, keep_s)
  local fields = call("HMGET", key.player(player), "secret", "name", "bot")
  if fields[1] ~= secret then return false end
  if keep_s then keep_player(player, keep_s) end
  return { fields[2], fields[3] }
end

function op.rename(player, name)
  if name_of(player) then call("HSET", key.player(player), "name", name) end
end

function op.attempts(player, game, dates)
  local runs = {}
  for i, date in ipairs(dates) do
    runs[i] = call("HGET", key.player(player), "daily:" .. game .. ":" .. date)
  end
  return runs
end

function op.dossier(player)
  local fields = call("HGETALL", key.player(player))
  return {
    tonumber(call("HGET", key.player(player), "created_at")) or 0,
    prefixed(fields, "best:"),
    prefixed(fields, "daily:"),
    prefixed(fields, "challenge:"),
  }
end

function op.history(player, limit) return call("LRANGE", key.history(player), 0, limit - 1) end

function op.erase_player(player, runs)
  each_row(player, function(board, row)
    hide_row(board, row, 0)
    call("DEL", key.run(select(2, owners(row.member))))
  end)
  for _, field in ipairs(prefixed(call("HGETALL", key.player(player)), "challenge:")) do
    call("DEL", key.challenge(field[2]))
  end
  for _, run in ipairs(runs) do call("DEL", key.run(run)) end
  call("DEL", key.player(player), key.history(player))
  announce("erased", player)
end

-- One challenge a run: asking again gives the same link, and renews it.
function op.add_challenge(player, run, id, keep_s)
  if not name_of(player) then return false end
  call("HSETNX", key.player(player), "challenge:" .. run, id)
  id = call("HGET", key.player(player), "challenge:" .. run)
  call("HSET", key.challenge(id), "run", run)
  call("EXPIRE", key.challenge(id), keep_s)
  call("EXPIRE", key.run(run), keep_s, "GT")
  return id
end

function op.read_challenge(id)
  local run, friends = call("HGET", key.challenge(id), "run"), {}
  for _, field in ipairs(prefixed(call("HGETALL", key.challenge(id)), "friend:")) do
    local name = name_of(field[1])
    if name then friends[#friends + 1] = { name, field[2] } end
  end
  return run and { run, friends }
end
