"""Random sessions with all that the plan has an exception for. Each result holds a code that a reply may use."""

import random

from tests.support.live import repeated_lines
from tests.support.logs import LogBuilder, server_log

TOOLS = ("bash", "read", "grep", "mcp__fs__read_file", "inspector", "skill")


def generated_session(home, seed, steps=30, builder=LogBuilder):
    chance = random.Random(seed)
    is_fork = chance.random() < 0.3
    log = builder(home, f"session-{seed}", window=16384, isSeeded=is_fork).system("Rules.").user("Look.")
    codes, oldest = [], len(log.rows) - 1
    for step in range(steps):
        if is_fork and step == 4:
            log.restart(inherited=True)
            codes.clear()
        code = f"KX-{seed}{step:02}47"
        filler = chance.choice([server_log(chance.choice([3, 60, 200])), repeated_lines("mail", 80)])
        lines = (filler * 2).splitlines(keepends=True)
        lines.insert(chance.randrange(len(lines)), f"the ticket is {code}\n")
        result = "".join(lines)
        log.tool(chance.choice(TOOLS), result, command=f"step {step}")
        codes.append(code)
        if chance.random() < 0.15:
            log.restart()
        match chance.randrange(10):
            case 0:
                log.route(chance.choice([8192, 32768]), 2048, model=chance.choice(["small", "large"]))
            case 1 if len(result) > 2000:
                log.reply("Hm.").replace(f"{result[:1200]}[... tool result middle pruned ...]{result[-300:]}")
            case 2:
                log.summarise(oldest, log.last_result, "So far, so good.")
                oldest = len(log.rows) - 1
            case 3:
                log.reply(reasoning=repeated_lines("plan", 60))
            case 4 | 5 | 6 | 7:
                log.reply(f"It is {codes.pop(chance.randrange(len(codes)))}.")
            case 8:
                log.reply(repeated_lines("answer", 40)).end_turn().next_turn("Go on.")
    return log.reply("Done.").end_turn().flush()
