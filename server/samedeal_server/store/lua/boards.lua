-- Leaderboards. A row's score is its standing, and its member is
-- "REACHED:SEALED:PLAYER:RUN:CARDS" with fixed-width times, so ties sort by the tie rule.
-- A player's hash keeps a copy of each of their rows, as "STANDING UNTIL MEMBER".
local ALL_TIME_ROWS = 1000000

local function parse_row(text)
  local standing, until_at, member = text:match("^(%S+) (%S+) (.+)$")
  return { standing = tonumber(standing), until_at = tonumber(until_at), member = member }
end

local function row_of(board, player)
  local text = call("HGET", key.player(player), "row:" .. board)
  return text and parse_row(text)
end

local function owners(member) return member:match("^%d+:%d+:([^:]+):([^:]+)") end

local function rank_of(board, standing)
  return call("ZCOUNT", key.board(board), "-inf", "(" .. standing) + 1
end

local function hide_row(board, row, run_keep_s)
  local player, run = owners(row.member)
  local position = call("ZRANK", key.board(board), row.member)
  if position then
    call("ZREM", key.board(board), row.member)
    announce("board", board, player, position)
  end
  if row.until_at == 0 then call("EXPIRE", key.run(run), run_keep_s) end
end

local function drop_row(board, row, run_keep_s)
  hide_row(board, row, run_keep_s)
  call("HDEL", key.player((owners(row.member))), "row:" .. board)
end

local function show_row(board, row, now_at, run_keep_s)
  local rows, player, run = key.board(board), owners(row.member)
  call("ZADD", rows, row.standing, row.member)
  announce("board", board, player, call("ZRANK", rows, row.member))
  if row.until_at > 0 then return call("PEXPIRE", rows, row.until_at - now_at) end
  call("PERSIST", key.run(run))
  local extra = call("ZRANGE", rows, ALL_TIME_ROWS, ALL_TIME_ROWS)[1]
  if extra then drop_row(board, { member = extra, until_at = 0 }, run_keep_s) end
end

-- Make each row its player's, unless they have a better one or the run was struck.
function op.offer_rows(rows, now_at, run_keep_s)
  for _, row in ipairs(rows) do
    local board, player, run = row.board, owners(row.member)
    local name, hidden, struck =
      unpack(call("HMGET", key.player(player), "name", "hidden", "struck:" .. run))
    local old = row_of(board, player)
    local better = not old
      or row.standing < old.standing
      or (row.standing == old.standing and row.member < old.member)
    if name and better and not struck then
      if old then drop_row(board, old, run_keep_s) end
      local text = row.standing .. " " .. row.until_at .. " " .. row.member
      call("HSET", key.player(player), "row:" .. board, text)
      if not hidden then show_row(board, row, now_at, run_keep_s) end
    end
  end
end

local function each_row(player, act)
  for _, field in ipairs(prefixed(call("HGETALL", key.player(player)), "row:")) do
    act(field[1], parse_row(field[2]))
  end
end

function op.set_hidden(player, hidden, now_at, run_keep_s)
  if not name_of(player) then return false end
  if hidden then
    call("HSET", key.player(player), "hidden", 1)
    each_row(player, function(board, row) hide_row(board, row, run_keep_s) end)
  else
    call("HDEL", key.player(player), "hidden")
    each_row(player, function(board, row) show_row(board, row, now_at, run_keep_s) end)
  end
  return true
end

function op.set_struck(player, run, struck, run_keep_s)
  if not struck then return call("HDEL", key.player(player), "struck:" .. run) end
  if name_of(player) then call("HSET", key.player(player), "struck:" .. run, 1) end
  each_row(player, function(board, row)
    if select(2, owners(row.member)) == run then drop_row(board, row, run_keep_s) end
  end)
end

-- {position, rank, member, name}, or false for a player who is not on the board.
function op.find_row(board, player)
  local row = row_of(board, player)
  local position = row and call("ZRANK", key.board(board), row.member)
  return position and { position, rank_of(board, row.standing), row.member, name_of(player) }
end

function op.page(board, offset, limit, live_limit)
  local flat = call("ZRANGE", key.board(board), offset, offset + limit - 1, "WITHSCORES")
  local rows, rank = {}, flat[2] and rank_of(board, flat[2])
  for i = 1, #flat, 2 do
    local position = offset + #rows
    if i > 1 and flat[i + 1] ~= flat[i - 1] then rank = position + 1 end
    rows[#rows + 1] = { position, rank, flat[i], name_of((owners(flat[i]))) }
  end
  local live, leaders = {}, call("ZRANGE", key.live(board), 0, live_limit - 1, "REV", "WITHSCORES")
  for i = 1, #leaders, 2 do
    local name, hidden = unpack(call("HMGET", key.player(leaders[i]), "name", "hidden"))
    if name and not hidden then live[#live + 1] = { leaders[i], name, tonumber(leaders[i + 1]) } end
  end
  return { call("ZCARD", key.board(board)), rows, call("ZCARD", key.live(board)), live }
end

function op.ranks(board, standings)
  local ranks = {}
  for i, standing in ipairs(standings) do ranks[i] = rank_of(board, standing) end
  return ranks
end

-- XX: a late report must not bring a sealed run back.
function op.report_live(reports)
  for _, report in ipairs(reports) do
    call("ZADD", key.live(report[1]), "XX", report[3], report[2])
  end
end
