from actio.runtime.traces.runs import Runs


async def rows_in(store):
    return {table: await store.latest(table, None, 10**6) for table in await store.tables("")}


async def size_of(store):
    return sum(len(row.value) for rows in (await rows_in(store)).values() for row in rows)


async def everything_in(store):
    """Every value, with those of runs decompressed."""
    values = []
    for table, rows in (await rows_in(store)).items():
        values += (row.value for row in rows)
        if table.startswith("trace-runs/"):
            values += [text async for _, text in Runs(store).read(table, {r.key for r in rows})]
    return b"\n".join(values)
