-- Rooms. Python decides each change; this stores it if nobody else changed the room first.

local function set_lease(room, player, until_at, connected)
  call("HSET", room, "lease:" .. player, until_at .. (connected and " on" or " off"))
end

function op.load_room(code)
  local record, version = unpack(call("HMGET", key.room(code), "record", "version"))
  if not record then return false end
  local fields = call("HGETALL", key.room(code))
  local leases = prefixed(fields, "lease:")
  for _, lease in ipairs(leases) do lease[3] = name_of(lease[1]) end
  return { record, tonumber(version), leases, prefixed(fields, "outcome:") }
end

function op.save_room(code, change, keep_s)
  local room = key.room(code)
  if (tonumber(call("HGET", room, "version")) or 0) ~= change.version then return false end
  call("HSET", room, "record", change.record, "version", change.version + 1)
  call("EXPIRE", room, keep_s)
  for _, field in ipairs(change.forget) do call("HDEL", room, field) end
  if change.arrival then set_lease(room, change.arrival[1], change.arrival[2], true) end

  local ids = {}
  for i, run in ipairs(change.new_runs) do
    open_run(run)
    ids[i] = run.id
  end
  if #ids > 0 then call("HSET", key.round(change.new_runs[1].round), "runs", table.concat(ids, " ")) end

  for _, run in ipairs(change.cut_short) do
    call("HSET", key.run(run), "deadline_at", change.deadline_at)
    call("ZADD", key.deadlines, change.deadline_at, run)
  end
  announce("room", code, change.version + 1)
  return true
end

-- Renew the leases of each {code, players}, and return each room's version.
function op.renew(rooms, until_at, connected, keep_s)
  local versions = {}
  for i, item in ipairs(rooms) do
    local room = key.room(item[1])
    versions[i] = tonumber(call("HGET", room, "version")) or 0
    if versions[i] > 0 and #item[2] > 0 then
      for _, player in ipairs(item[2]) do set_lease(room, player, until_at, connected) end
      call("EXPIRE", room, keep_s)
    end
  end
  return versions
end
