"""The Lua that Redis runs, each script as one atomic step. A table's name is the first argument.

Out of memory, Redis refuses a script at its first write or not at all, so none is left half done.
It never refuses a deletion, so a script that begins with one runs however full Redis is.
"""

from actio.store.base import FORMAT, IMPORTING

WRONG_FORMAT = "FORMAT "
SNAPSHOT = "actio:snapshot"
SAVED = "actio:snapshot:saved"

_EVEN_IF_FULL = "redis.call('DEL', 'actio:nothing')\n"
_TABLE = """
local name = ARGV[1]
local head, rows, order = 'actio:head:' .. name, 'actio:rows:' .. name, 'actio:order:' .. name
"""
_READ_FORMAT = "local format = redis.call('HGET', 'actio:rows:meta', 'format') or ''\n"
_GUARD = f"""{_READ_FORMAT}
if format ~= '' and format ~= '{FORMAT}' then
  return redis.error_reply('{WRONG_FORMAT}' .. format)
end
"""
# A Redis that restarts or fails over may have lost its last writes, and then gives their numbers
# to other rows. With its run id in the epoch, every mirror starts again.
_HEAD = """
local stored = redis.call('HMGET', head, 'epoch', 'seq')
local epoch, seq = stored[1] or '', tonumber(stored[2] or 0)
local info = redis.pcall('INFO', 'server')
local at = type(info) == 'string' and string.find(info, 'run_id:', 1, true)
local run = at and string.sub(info, at + 7, at + 22) or ''
local function shown() return epoch == '' and '' or epoch .. run end
"""
_WITH_VALUES = """
local page = {}
for i = 1, #found, 2 do
  page[#page + 1] = {tonumber(found[i + 1]), found[i], redis.call('HGET', rows, found[i])}
end
"""
# A snapshot copies on write. For each table it holds the range of sequence numbers that it has
# yet to read, and whoever changes a row in that range first saves the row for it.
_COPY_ON_WRITE = f"""
local life = redis.call('PTTL', '{SNAPSHOT}')
local function save(...)
  redis.call('RPUSH', '{SAVED}', ...)
  redis.call('PEXPIRE', '{SAVED}', math.max(life, 1))
end
local function unread()
  local range = redis.call('HMGET', '{SNAPSHOT}', 'after:' .. name, 'last:' .. name)
  if range[2] then return tonumber(range[1] or 0), tonumber(range[2]) end
  local last = tonumber(redis.call('HGET', head, 'seq') or 0)
  redis.call('HSET', '{SNAPSHOT}', 'last:' .. name, last)
  if last > 0 then save('table', name, last, '', '') end
  return 0, last
end
local function preserve(key)
  if life < 0 then return end
  local after, last = unread()
  local number = tonumber(redis.call('ZSCORE', order, key) or 0)
  if after < number and number <= last then
    save('row', name, number, key, redis.call('HGET', rows, key))
  end
end
"""
_OWN_SNAPSHOT = f"""
if redis.call('HGET', '{SNAPSHOT}', 'id') ~= ARGV[2] then
  return redis.error_reply('ERR the snapshot lapsed, as this export stood still too long')
end
for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, ARGV[3]) end
"""
_OWN_IMPORT = f"""{_READ_FORMAT}
if format ~= ARGV[2] then return redis.error_reply('ERR another import has taken over') end
"""
_SET_FORMAT = """
local function set_format(value)
  local seq = redis.call('HINCRBY', 'actio:head:meta', 'seq', 1)
  redis.call('HSETNX', 'actio:head:meta', 'epoch', ARGV[1])
  redis.call('HSET', 'actio:rows:meta', 'format', value)
  redis.call('ZADD', 'actio:order:meta', seq, 'format')
  redis.call('SADD', 'actio:tables', 'meta')
end
"""

_TABLE_SCRIPTS = {
    # A new epoch, the expected head, the count of jobs, queues and payloads, then keys and values.
    "write": _HEAD
    + _COPY_ON_WRITE
    + """
if ARGV[3] ~= '' and ARGV[3] ~= shown() .. ':' .. seq then return {} end
local first_row = 5 + 2 * ARGV[4]
if #ARGV < first_row then return {shown(), seq} end
if epoch == '' then epoch = ARGV[2]; redis.call('SADD', 'actio:tables', name) end
for i = first_row, #ARGV, 2 do
  preserve(ARGV[i])
  seq = seq + 1
  redis.call('HSET', rows, ARGV[i], ARGV[i + 1])
  redis.call('ZADD', order, seq, ARGV[i])
end
redis.call('HSET', head, 'epoch', epoch, 'seq', seq)
for i = 5, first_row - 1, 2 do
  redis.call('SADD', 'actio:queues', ARGV[i])
  redis.call('XADD', 'actio:queue:' .. ARGV[i], '*', 'job', ARGV[i + 1])
end
return {shown(), seq}
""",
    "get": """
local values = {}
for i = 2, #ARGV do values[i - 1] = redis.call('HGET', rows, ARGV[i]) end
return values
""",
    "changes": _HEAD
    + """
local found = redis.call(
  'ZRANGEBYSCORE', order, '(' .. ARGV[2], '+inf', 'WITHSCORES', 'LIMIT', 0, ARGV[3])
"""
    + _WITH_VALUES
    + "return {shown(), seq, page}",
    "latest": """
local found = redis.call(
  'ZREVRANGEBYSCORE', order, ARGV[2], '-inf', 'WITHSCORES', 'LIMIT', 0, ARGV[3])
"""
    + _WITH_VALUES
    + "return page",
    "remove": _EVEN_IF_FULL
    + _COPY_ON_WRITE
    + """
for i = 2, #ARGV do
  preserve(ARGV[i])
  redis.call('HDEL', rows, ARGV[i])
  redis.call('ZREM', order, ARGV[i])
end
""",
    "drop": _EVEN_IF_FULL
    + _COPY_ON_WRITE
    + f"""
if life >= 0 then
  local after, last = unread()
  for _, key in ipairs(redis.call('ZRANGEBYSCORE', order, '(' .. after, last)) do preserve(key) end
  redis.call('HSET', '{SNAPSHOT}', 'after:' .. name, last)
end
redis.call('UNLINK', head, rows, order)
redis.call('SREM', 'actio:tables', name)
""",
    # A prefix in place of the name.
    "tables": """
local names = {}
for _, each in ipairs(redis.call('SMEMBERS', 'actio:tables')) do
  if string.sub(each, 1, #name) == name then names[#names + 1] = each end
end
return names
""",
    # The snapshot's id, its life, and the most rows and bytes in a page.
    "snapshot_rows": _OWN_SNAPSHOT
    + _COPY_ON_WRITE
    + f"""
local after, last = unread()
local found = redis.call(
  'ZRANGEBYSCORE', order, '(' .. after, last, 'WITHSCORES', 'LIMIT', 0, ARGV[4])
local page, room = {{}}, tonumber(ARGV[5])
for i = 1, #found, 2 do
  local value = redis.call('HGET', rows, found[i])
  after, room = tonumber(found[i + 1]), room - #value
  page[#page + 1] = {{after, found[i], value}}
  if room < 0 then break end
end
redis.call('HSET', '{SNAPSHOT}', 'after:' .. name, after)
return page
""",
}

_TABLE_SCRIPTS["write_urgently"] = _EVEN_IF_FULL + _TABLE_SCRIPTS["write"]

# A queue's name is the first argument.
_QUEUE_SCRIPTS = {
    "enqueue": _EVEN_IF_FULL
    + """
redis.call('SADD', 'actio:queues', ARGV[1])
for i = 2, #ARGV do redis.call('XADD', queue, '*', 'job', ARGV[i]) end
""",
    # The group is made from id 0 on demand, so jobs queued before any worker, or after Redis
    # came back empty, are all seen.
    "claim": """
if redis.call('EXISTS', queue) == 0 then return {} end
if #redis.call('XINFO', 'GROUPS', queue) == 0 then
  """
    + _EVEN_IF_FULL
    + """
  redis.call('XGROUP', 'CREATE', queue, 'workers', '0')
end
local lapsed = redis.call('XPENDING', queue, 'workers', 'IDLE', ARGV[3], '-', '+', 1)[1]
if lapsed then
  local entry = redis.call('XCLAIM', queue, 'workers', ARGV[2], 0, lapsed[1])[1]
  return {entry[1], entry[2][2], lapsed[4] + 1}
end
local fresh = redis.call(
  'XREADGROUP', 'GROUP', 'workers', ARGV[2], 'COUNT', 1, 'STREAMS', queue, '>')
if not fresh then return {} end
local entry = fresh[1][2][1]
return {entry[1], entry[2][2], 1}
""",
    "renew": "redis.pcall('XCLAIM', queue, 'workers', ARGV[2], 0, ARGV[3], 'JUSTID')",
    "finish": """
redis.call('XACK', queue, 'workers', ARGV[2])
redis.call('XDEL', queue, ARGV[2])
""",
    "depth": "return redis.call('XLEN', queue)",
}

_BACKUP_SCRIPTS = {
    # Its id and life. It deletes first, which lets it run when Redis is out of memory.
    "begin_snapshot": _GUARD
    + f"""
if redis.call('EXISTS', '{SNAPSHOT}') == 1 then return false end
redis.call('DEL', '{SAVED}')
redis.call('HSET', '{SNAPSHOT}', 'id', ARGV[1])
redis.call('PEXPIRE', '{SNAPSHOT}', ARGV[2])
local queues = redis.call('SMEMBERS', 'actio:queues')
for _, queue in ipairs(queues) do
  redis.call('COPY', 'actio:queue:' .. queue, '{SNAPSHOT}:queue:' .. queue, 'REPLACE')
  redis.call('PEXPIRE', '{SNAPSHOT}:queue:' .. queue, ARGV[2])
end
return queues
""",
    # A queue, the snapshot's id and life, the most jobs, and the id to go on after.
    "snapshot_jobs": _OWN_SNAPSHOT
    + f"""
return redis.call('XRANGE', '{SNAPSHOT}:queue:' .. ARGV[1], ARGV[5], '+', 'COUNT', ARGV[4])
""",
    "snapshot_saved": _OWN_SNAPSHOT + f"return redis.call('LPOP', '{SAVED}', 5 * ARGV[4])",
    "end_snapshot": f"""
if redis.call('HGET', '{SNAPSHOT}', 'id') == ARGV[1] then redis.call('UNLINK', unpack(KEYS)) end
""",
    # An epoch, and the import's mark. It returns what stands in the way, if anything does.
    "begin_import": _READ_FORMAT
    + _SET_FORMAT
    + f"""
if string.find(format, '{IMPORTING}', 1, true) ~= 1 then
  {_GUARD}
  for _, name in ipairs(redis.call('SRANDMEMBER', 'actio:tables', 2)) do
    if name ~= 'meta' then return name end
  end
  for _, queue in ipairs(redis.call('SMEMBERS', 'actio:queues')) do
    if redis.call('XLEN', 'actio:queue:' .. queue) > 0 then return queue end
  end
end
set_format(ARGV[2])
""",
    # Deletes some of what an import has left, and returns how much.
    "clear_import": _OWN_IMPORT
    + """
local cleared = 0
for _, name in ipairs(redis.call('SRANDMEMBER', 'actio:tables', 500)) do
  if name ~= 'meta' then
    redis.call('DEL', 'actio:head:' .. name, 'actio:rows:' .. name, 'actio:order:' .. name)
    cleared = cleared + redis.call('SREM', 'actio:tables', name)
  end
end
for _, queue in ipairs(redis.call('SMEMBERS', 'actio:queues')) do
  redis.call('DEL', 'actio:queue:' .. queue)
  redis.call('SREM', 'actio:queues', queue)
end
return cleared
""",
    # Then five for each part: its kind, its table or queue, a number, a key and a value.
    "import": _OWN_IMPORT
    + """
for i = 3, #ARGV, 5 do
  local kind, name, seq, key, value = unpack(ARGV, i, i + 4)
  redis.call('SADD', kind == 'job' and 'actio:queues' or 'actio:tables', name)
  if kind == 'job' then
    redis.call('XADD', 'actio:queue:' .. name, '*', 'job', value)
  elseif kind == 'table' then
    redis.call('HSET', 'actio:head:' .. name, 'epoch', ARGV[1], 'seq', seq)
  else
    redis.call('HSET', 'actio:rows:' .. name, key, value)
    redis.call('ZADD', 'actio:order:' .. name, seq, key)
  end
end
""",
    "end_import": _OWN_IMPORT
    + _SET_FORMAT
    + f"redis.call('HDEL', 'actio:rows:meta', 'format'); set_format('{FORMAT}')",
}

# `actio:scrub` holds the latest call for a rewrite. While `actio:scrub:turn` lives, none begins.
_SCRUB_SCRIPTS = {
    "ask_scrub": "redis.call('SET', 'actio:scrub', ARGV[1])",
    # The turn's life, and whether to take it from another. It returns the call, 0 for "not yet",
    # or nothing if no call stands. An export holds replaced rows, so it is waited for.
    "begin_scrub": f"""
local call = redis.call('GET', 'actio:scrub')
if not call then return false end
if redis.call('EXISTS', '{SNAPSHOT}', '{SAVED}') > 0 then return 0 end
if ARGV[2] == '0' and redis.call('EXISTS', 'actio:scrub:turn') == 1 then return 0 end
redis.call('SET', 'actio:scrub:turn', 1, 'PX', ARGV[1])
return call
""",
    # How long the turn lives on, and the call that was answered.
    "end_scrub": """
redis.call('SET', 'actio:scrub:turn', 1, 'PX', ARGV[1])
if redis.call('GET', 'actio:scrub') == ARGV[2] then redis.call('DEL', 'actio:scrub') end
""",
}

SCRIPTS = {
    **{name: _EVEN_IF_FULL + lua for name, lua in _SCRUB_SCRIPTS.items()},
    **{name: _GUARD + _TABLE + lua for name, lua in _TABLE_SCRIPTS.items()},
    **{
        name: f"{_GUARD}local queue = 'actio:queue:' .. ARGV[1]\n{lua}"
        for name, lua in _QUEUE_SCRIPTS.items()
    },
    **_BACKUP_SCRIPTS,
}
