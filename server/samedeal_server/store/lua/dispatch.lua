-- The entry point. ARGV holds a batch of calls, and the channel for their news.

-- Redis's time and the store's format. With `write`, fails unless Redis takes writes.
function op.probe(format, write)
  local stored = tonumber(call("GET", key.format))
  if not stored or (write and stored == format) then call("SET", key.format, format) end
  local time = call("TIME")
  return { time[1] * 1000 + time[2] / 1000, stored or format }
end

local replies = {}
for i, request in ipairs(cmsgpack.unpack(ARGV[1])) do
  -- An explicit last index, because a nil argument would otherwise end the list.
  local ok, value = pcall(op[request[1]], unpack(request, 2, 8))
  if not ok and type(value) == "table" then value = value.err end
  replies[i] = { ok, value or false }
end
if #news > 0 then call("PUBLISH", ARGV[2], cmsgpack.pack(news)) end
return cmsgpack.pack(replies)
