-- Every change to a club, each in one step, so that no two can together break a limit or leave it without
-- an organiser. Each is safe to run twice.
--
-- KEYS   the club, its circle, its members, its former members, those struck off, and then the set of
--        clubs of each player concerned
-- ARGV   the change, the club's id, and the change's own arguments
--
-- Returns 'ok', or the name of a refusal.

local club, circle, members, former, struck, clubs_of = unpack(KEYS, 1, 6)
local change, id = ARGV[1], ARGV[2]
local changes = {}

local function set_organiser(player, organiser)
  local membership = cjson.decode(redis.call('HGET', members, player))
  membership.organiser = organiser
  redis.call('HSET', members, player, cjson.encode(membership))
end

-- If no organiser but `without` can act, gives true, and the member of longest standing who could.
local function vacancy(without)
  local all, heir, since = redis.call('HGETALL', members), nil, nil
  for i = 1, #all, 2 do
    local player, membership = all[i], cjson.decode(all[i + 1])
    if player ~= without and redis.call('SISMEMBER', struck, player) == 0 then
      if membership.organiser then return false end
      if not heir or membership.since < since then heir, since = player, membership.since end
    end
  end
  return true, heir
end

function changes.keep_an_organiser()
  local _, heir = vacancy()
  if heir then set_organiser(heir, true) end
end

function changes.admit(player, membership, invite, most_members, most_clubs, ...)
  if redis.call('SISMEMBER', circle, player) == 1 then return end
  if select('#', ...) == 0 and redis.call('HGET', club, 'invite') ~= invite then return 'dead_invite' end
  local before = redis.call('HGET', former, player)
  if before and cjson.decode(before).barred_from == cjson.decode(invite) then return 'removed' end
  if redis.call('SCARD', circle) >= tonumber(most_members) then return 'club_full' end
  if redis.call('SCARD', clubs_of) >= tonumber(most_clubs) then return 'too_many_clubs' end
  if select('#', ...) > 0 then redis.call('HSET', club, ...) end
  redis.call('SADD', circle, player)
  redis.call('HSET', members, player, membership)
  redis.call('HDEL', former, player)
  redis.call('SADD', clubs_of, id)
  changes.keep_an_organiser()
end

function changes.amend(...)
  if select('#', ...) > 0 then redis.call('HSET', club, ...) end
end

function changes.move_room(old, new)
  if redis.call('HGET', club, 'room') == old then redis.call('HSET', club, 'room', new) end
  return redis.call('HGET', club, 'room')
end

function changes.set_role(player, organiser)
  if redis.call('SISMEMBER', circle, player) == 0 then return 'no_member' end
  if organiser == '0' and vacancy(player) then return 'last_organiser' end
  set_organiser(player, organiser == '1')
end

function changes.remove(player, membership)
  if redis.call('SREM', circle, player) == 0 then return end
  redis.call('HDEL', members, player)
  redis.call('HSET', former, player, membership)
  redis.call('SREM', clubs_of, id)
  if redis.call('EXISTS', circle) == 0 then redis.call('DEL', club, former) end
  changes.keep_an_organiser()
end

function changes.delete()
  local named = 0
  for i = 6, #KEYS do named = named + redis.call('SISMEMBER', KEYS[i], id) end
  if named ~= redis.call('SCARD', circle) then return 'stale' end
  for i = 6, #KEYS do redis.call('SREM', KEYS[i], id) end
  redis.call('DEL', club, circle, members, former)
end

if (change == 'amend' or change == 'move_room') and redis.call('EXISTS', club) == 0 then return 'no_club' end
return changes[change](unpack(ARGV, 3)) or 'ok'
