"""Made-up logs, test runs, settings and rules, drawn from a seed."""

from collections.abc import Callable
from random import Random

from dsh_engine.text.tokens import estimate_tokens

NOUNS = ("account", "basket", "coupon", "invoice", "label", "parcel", "payment", "receipt", "refund", "voucher")
_VERBS = ("create", "update", "cancel", "merge", "export", "list", "validate", "archive", "restore", "split")
_CASES = ("empty", "twice", "expired", "unicode", "in_bulk", "as_guest", "with_tax", "after_retry", "offline")
_ADJECTIVES = ("amber", "brisk", "coral", "dusky", "ivory", "lunar", "mossy", "polar", "rustic", "tidal", "velvet")
_ANIMALS = ("badger", "condor", "falcon", "gecko", "heron", "lynx", "marten", "otter", "puffin", "tapir", "walrus")
_CHINESE_NOUNS = ("订单", "发票", "库存", "会员", "退款", "运单", "优惠券", "账单", "商品", "仓库")
_RULES = (
    "A change to the {noun} module needs a test that fails without it.",
    "Do not {verb} a {noun} outside a transaction.",
    "Every call that may {verb} a {noun} is written to the audit log.",
    "Keep the {noun} fixtures under {number} rows, so that the suite stays fast.",
    "A job that fails to {verb} its {noun} is tried again after {number} seconds.",
    "Prefer a small pull request to a large one when you touch how we {verb} a {noun}.",
    "The {noun} API stays compatible for {number} days after a field is deprecated.",
)
_CHINESE_RULES = (
    "修改{noun}表之前，先在测试库演练一遍，并保留演练记录。",
    "{noun}相关的脚本必须可以重复执行，不得依赖执行顺序。",
    "{noun}数据导出后 {number} 小时内必须删除本地副本。",
    "涉及{noun}的慢查询超过 {number} 毫秒时，需要补充索引说明。",
    "不要在业务高峰期批量更新{noun}，确有需要时提前通知值班同事。",
    "{noun}字段改名要分两次发布，中间至少间隔 {number} 分钟。",
)


class Material(Random):
    """Makes random text. Each value that a question asks for is handed out once, and no filler line holds it."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        # Filler keeps to three digits, and the years are left out.
        self._numbers = self.sample(range(2100, 9900), 7800)
        self._names = [f"{adjective}-{animal}" for adjective in _ADJECTIVES for animal in _ANIMALS]
        self.shuffle(self._names)
        self._seconds = self.randrange(8 * 3600, 12 * 3600)

    def number(self) -> str:
        return str(self._numbers.pop())

    def name(self) -> str:
        return self._names.pop()

    def text(self, line: Callable[[], str], tokens: int, *planted: Callable[[], str] | str) -> str:
        """Filler lines up to about `tokens`, with the planted ones in their order at random places."""
        count = max(tokens * 8 // estimate_tokens("\n".join(line() for _ in range(8))), len(planted) + 2)
        places = dict(zip(sorted(self.sample(range(count), len(planted))), planted, strict=True))
        lines = (places.get(place, line) for place in range(count))
        return "".join(f"{one if isinstance(one, str) else one()}\n" for one in lines)

    def stamped(self, words: str) -> Callable[[], str]:
        """A log line that gets its time when its place is reached."""
        return lambda: f"{self.clock()} {words}"

    def clock(self) -> str:
        self._seconds += self.randrange(4)
        minutes, second = divmod(self._seconds, 60)
        return f"{minutes // 60 % 24:02}:{minutes % 60:02}:{second:02}"

    def small(self) -> int:
        return self.randrange(2, 480)

    def request_line(self) -> str:
        noun = self.choice(NOUNS)
        if self.random() < 0.12:
            notes = (f"WARN slow query on {noun}s", f"INFO cache refreshed for {noun}s", f"DEBUG {noun} lock released")
            return f"{self.clock()} {self.choice(notes)} after {self.small()}ms"
        method, status = self.choice([("GET", 200), ("GET", 200), ("GET", 304), ("POST", 201), ("GET", 404)])
        return f"{self.clock()} INFO {method} /v2/{noun}s/{self.small()} status={status} took={self.small()}ms"

    def deploy_line(self) -> str:
        noun = self.choice(NOUNS)
        doings = (
            f"layer {noun}-deps already exists",
            f"pushed layer {noun}-assets ({self.small()} MB)",
            f"configmap/{noun}-settings unchanged",
            f"waiting for {noun}-worker: {self.randrange(3)} of 3 replicas ready",
            f"checked the schema of {noun}s in {self.small()}ms",
        )
        return f"{self.clock()} {self.choice(doings)}"

    def test_name(self) -> str:
        noun = self.choice(NOUNS)
        return f"tests/test_{noun}.py::test_{self.choice(_VERBS)}_{noun}_{self.choice(_CASES)}"

    def test_line(self) -> str:
        return f"{self.test_name()} {'SKIPPED (needs network)' if self.random() < 0.05 else 'PASSED'}"

    def build_line(self) -> str:
        noun, verb = self.choice(NOUNS), self.choice(_VERBS)
        if self.random() < 0.1:
            return f"warning: '{verb}{noun.title()}' is imported but never used in src/{noun}/index.ts"
        return f"dist/assets/{verb}-{noun}.js  {self.small()} kB | gzip: {self.randrange(1, 90)} kB"

    def setting_line(self) -> str:
        key = self.choice(("timeout_ms", "retries", "page_size", "cache_seconds", "workers", "queue_length"))
        if self.random() < 0.15:
            return f"# {self.rule()}"
        return f"{self.choice(NOUNS)}.{self.choice(_VERBS)}.{key} = {self.small()}"

    def rule(self) -> str:
        return self.choice(_RULES).format(noun=self.choice(NOUNS), verb=self.choice(_VERBS), number=self.small())

    def rule_line(self) -> str:
        return f"- {self.rule()}"

    def chinese_rule_line(self) -> str:
        return "- " + self.choice(_CHINESE_RULES).format(noun=self.choice(_CHINESE_NOUNS), number=self.small())

    def chinese_log_line(self) -> str:
        noun = self.choice(_CHINESE_NOUNS)
        doings = (
            f"已复制{noun}记录 {self.small()} 条，耗时 {self.small()} 毫秒",
            f"{noun}分片 {self.randrange(32)} 校验通过",
            f"正在重建{noun}索引，进度 {self.randrange(100)}%",
        )
        return f"{self.clock()} [信息] {self.choice(doings)}"

    def record_line(self) -> str:
        noun, state = self.choice(_CHINESE_NOUNS), self.choice(("已核对", "已核对", "待复核"))
        return f'  {{"类别": "{noun}", "笔数": {self.small()}, "金额": {self.small()}, "状态": "{state}"}},'
