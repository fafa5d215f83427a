-- Every key that Samedeal writes, and how long it stays. Records are JSON (see records.py),
-- which this script stores and returns without reading.
local call = redis.call
local key = {}

-- The version of this layout. Kept.
key.format = "samedeal:format"

-- Sorted set: each unsealed run, by its deadline. Sealing removes it.
key.deadlines = "samedeal:deadlines"

-- Set: seeds whose first deal is proved winnable. Kept, and filled only to a set size.
function key.stock(game) return "samedeal:stock:" .. game end

-- Hash: name, secret (hashed), created_at, bot, hidden, best:GAME, best_standing:GAME,
-- daily:GAME:DATE, row:BOARD, struck:RUN, challenge:RUN. Expires after the last visit.
function key.player(id) return "samedeal:player:" .. id end

-- List: the player's latest outcomes, newest first. Expires with the player.
function key.history(id) return "samedeal:history:" .. id end

-- Hash: record, version, lease:PLAYER, outcome:RUN. Expires after the last activity.
function key.room(code) return "samedeal:room:" .. code end

-- Hash: seed, open (its unsealed runs), runs, entries_until, closed. Outlives its runs.
function key.round(id) return "samedeal:round:" .. id end

-- Hash: spec, player, game, deadline_at, epoch, holder, tab; once sealed, outcome, moves, review.
-- Expires after sealing, unless it is a row of an all-time board.
function key.run(id) return "samedeal:run:" .. id end

-- List: a mark, then an unsealed run's moves. The name is the fence: taking the run over renames
-- the list and sealing deletes it, so an append by anyone but its holder finds nothing.
function key.journal(run, holder) return "samedeal:moves:" .. run .. ":" .. holder end

-- Sorted set: a row for each player, by standing. Expires; an all-time board is capped instead.
function key.board(id) return "samedeal:board:" .. id end

-- Sorted set: the players whose daily run is in progress, by cards. Sealing removes each.
function key.live(board) return "samedeal:live:" .. board end

-- Hash: run, first:PLAYER, friend:PLAYER. Expires, and its run lasts at least as long.
function key.challenge(id) return "samedeal:challenge:" .. id end

-- The operations that Python may call, and what they tell every server process afterwards.
local op, news = {}, {}

local function announce(...) news[#news + 1] = { ... } end

-- The fields of a hash that start with `prefix`, as {rest of the name, value} pairs.
local function prefixed(fields, prefix)
  local found = {}
  for i = 1, #fields, 2 do
    if fields[i]:sub(1, #prefix) == prefix then
      found[#found + 1] = { fields[i]:sub(#prefix + 1), fields[i + 1] }
    end
  end
  return found
end

local function name_of(player) return call("HGET", key.player(player), "name") end
