-- Compare-and-append for a batch of rooms. With no events it only reads.
--
-- KEYS   for each room: its log, then the set of nodes that follow it
-- ARGV   this node, the publish command, how many entries one read may return, the node's estimate of
--        the time, the wall clock's offset, the tolerance, what to add to a TTL, then for each room:
--        "CODE CHANNEL CURSOR LANES BEFORE KEEP" and one "LANE EVENT" line for each event
--
-- An entry's id is TIME-COUNT and its one field is its lane: a seat for a plain move, "c" for chat and
-- "*" for the rest. The append goes ahead unless the caller has missed an entry in "*" or in its LANES.
-- So a repeated call collides with its own first try, and appends nothing twice.
--
-- Returns the time, then for each room 1 (appended, nothing missed) or {outcome, missed entries}.
-- If the wall clock disagrees with the estimate, it does nothing and returns an empty list. With no
-- offset given, the estimate is the time.

local node, publish, page = ARGV[1], ARGV[2], tonumber(ARGV[3])
local now, offset = tonumber(ARGV[4]), tonumber(ARGV[5])
if offset then
  local time = redis.call('TIME')
  local read = tonumber(time[1]) * 1000 + math.floor(tonumber(time[2]) / 1000) + offset
  if math.abs(read - now) > tonumber(ARGV[6]) then
    return {}
  end
  now = read
end
local replies = { now }
local mail = {}

local function collides(missed, lanes)
  for _, entry in ipairs(missed) do
    local lane = entry[2][1]
    if lane == '*' or string.find(lanes, ',' .. lane .. ',', 1, true) then
      return true
    end
  end
  return false
end

local function post(followers_key, channel, news)
  local following = false
  for _, follower in ipairs(redis.call('SMEMBERS', followers_key)) do
    if follower == node then
      following = true
    elseif news ~= '' then
      local letter = mail[channel .. follower] or { follower = follower, news = {}, rooms = {} }
      mail[channel .. follower] = letter
      table.insert(letter.news, news)
      table.insert(letter.rooms, followers_key)
    end
  end
  if not following then
    redis.call('SADD', followers_key, node)
    redis.call('EXPIRE', followers_key, 86400)
  end
end

local function serve(log, followers_key, request)
  local code, channel, cursor, lanes, before, keep, lines =
    string.match(request, '^(%S+) (%S+) (%S+) (%S+) (%S+) (%S+)(.*)$')
  local missed = redis.call('XRANGE', log, cursor, '+', 'COUNT', page)
  local more = #missed == page
  if cursor ~= '0-0' then
    if #missed == 0 or missed[1][1] ~= cursor then
      return { 'rewound', {} }
    end
    table.remove(missed, 1)
  end
  if more or collides(missed, lanes) then
    return { 'behind', missed }
  end

  local last = #missed > 0 and missed[#missed][1] or cursor
  local at, count = string.match(last, '(%d+)-(%d+)')
  at, count = math.max(tonumber(at), now), tonumber(count)
  if before ~= '-' and at >= tonumber(before) then
    return { 'behind', missed }
  end

  local news = {}
  for lane, event in string.gmatch(lines, '\n(%S+) ([^\n]+)') do
    count = count + 1
    local id = string.format('%.0f-%.0f', at, count)
    redis.call('XADD', log, id, lane, event)
    news[#news + 1] = code .. ' ' .. last .. ' ' .. id .. ' ' .. event .. '\n'
    last = id
  end
  if keep == 'always' then
    redis.call('PERSIST', log)
  elseif keep ~= '-' then
    redis.call('EXPIRE', log, string.format('%.0f', keep + ARGV[7]))
  end
  if count > 0 then
    post(followers_key, channel, table.concat(news))
  end
  return #missed == 0 and 1 or { 'appended', missed }
end

for room = 1, #KEYS / 2 do
  replies[room + 1] = serve(KEYS[2 * room - 1], KEYS[2 * room], ARGV[room + 7])
end

-- Publish one message to each other node for the whole batch. A node that is not subscribed is removed from
-- the rooms' followers, and adds itself again with its next read.
for channel, letter in pairs(mail) do
  if redis.call(publish, channel, table.concat(letter.news)) == 0 then
    for _, followers_key in ipairs(letter.rooms) do
      redis.call('SREM', followers_key, letter.follower)
    end
  end
end
return replies
