"""Every setting, declared once. Validation, the pane, `--set` and the manual all derive from this."""

from dataclasses import dataclass, field

from dsh_engine.dsh.tools import OPTIONAL_TOOL_ROWS
from dsh_engine.messages import say
from dsh_engine.settings.schema import Saves, ValueType, setting


@dataclass(frozen=True)
class BudgetSettings:
    """dsh-result-budget's keys, in the order in which the plugin checks them."""

    ratio: float = setting(
        "ratio",
        ValueType.NUMBER,
        0.15,
        say("The share of the usable window that one tool result may take."),
        above=0,
        maximum=1,
        primary=True,
        title=say("Budget for one result"),
    )
    head_share: float = setting(
        "headShare",
        ValueType.NUMBER,
        0.75,
        say("How much of the kept text comes from the start; the rest comes from the end. Not used for read."),
        minimum=0,
        maximum=1,
        title=say("Share kept from the start"),
    )
    min_tokens: int = setting(
        "minTokens",
        ValueType.INTEGER,
        384,
        say("The budget never falls below this."),
        minimum=1,
        title=say("Smallest budget"),
    )
    max_tokens: int | None = setting(
        "maxTokens",
        ValueType.INTEGER,
        None,
        say("The budget never rises above this."),
        minimum=1,
        title=say("Largest budget"),
    )
    fallback_tokens: int = setting(
        "fallbackTokens",
        ValueType.INTEGER,
        2000,
        say("The budget when the model's window is unknown."),
        minimum=1,
        title=say("Fallback budget"),
    )
    exclude: tuple[str, ...] = setting(
        "exclude",
        ValueType.NAMES,
        (),
        say("Tools whose results are never cut. * matches any characters."),
        title=say("Tools never cut"),
    )


@dataclass(frozen=True)
class SqueezeSettings:
    """TokenSqueezer's keys."""

    level: int = setting(
        "level",
        ValueType.INTEGER,
        1,
        say("0 only cleans up and folds exact repeats, 1 is normal, 2 is aggressive."),
        minimum=0,
        maximum=2,
        primary=True,
        title=say("Compression"),
    )
    compress_tool_results: bool = setting(
        "compressToolResults",
        ValueType.SWITCH,
        True,
        say("Compress tool results. File contents and patches stay whole."),
        title=say("Compress tool results"),
    )
    tool_skip: tuple[str, ...] = setting(
        "toolSkip",
        ValueType.NAMES,
        (),
        say("Tools whose results are never compressed."),
        title=say("Tools never compressed"),
    )
    compress_output: bool = setting(
        "compressOutput",
        ValueType.SWITCH,
        True,
        say("The master switch for compressing the model's answers and reasoning."),
        title=say("Compress replies"),
    )
    compress_stream_output: bool = setting(
        "compressStreamOutput",
        ValueType.SWITCH,
        True,
        say("Rewrite a reply as it streams, before it is shown or logged."),
        title=say("Compress while streaming"),
    )
    compress_durable_output: bool = setting(
        "compressDurableOutput",
        ValueType.SWITCH,
        True,
        say("The fallback when replies are not rewritten as they stream. It takes blocks of 2,000 characters or more."),
        title=say("Compress after streaming"),
    )
    compress_reasoning: bool = setting(
        "compressReasoning", ValueType.SWITCH, True, say("Fold reasoning blocks."), title=say("Compress reasoning")
    )
    relativize_paths: bool = setting(
        "relativizePaths",
        ValueType.SWITCH,
        True,
        say("At level 2, make the paths of frames and messages relative to the session's folder."),
        title=say("Shorten paths"),
    )
    intern_symbols: bool = setting(
        "internSymbols",
        ValueType.SWITCH,
        False,
        say("Replace long repeated identifiers by short names."),
        title=say("Shorten long names"),
    )
    protect_code_fences: bool = setting(
        "protectCodeFences",
        ValueType.SWITCH,
        True,
        say("Leave fenced code exactly as it is."),
        title=say("Leave code blocks alone"),
    )
    tool_min_chars: int = setting(
        "toolMinChars",
        ValueType.INTEGER,
        0,
        say("Shorter tool results are left alone."),
        minimum=0,
        title=say("Shortest result"),
    )
    output_min_chars: int = setting(
        "outputMinChars",
        ValueType.INTEGER,
        0,
        say("Shorter answer blocks are left alone."),
        minimum=0,
        title=say("Shortest answer"),
    )
    reasoning_min_chars: int = setting(
        "reasoningMinChars",
        ValueType.INTEGER,
        0,
        say("Shorter reasoning blocks are left alone."),
        minimum=0,
        title=say("Shortest reasoning"),
    )
    min_saved_chars: int = setting(
        "minSavedChars",
        ValueType.INTEGER,
        0,
        say("A smaller saving is not taken."),
        minimum=0,
        title=say("Smallest saving"),
    )
    segment_min_chars: int = setting(
        "segmentMinChars",
        ValueType.INTEGER,
        200,
        say("Shorter text between code fences is not folded."),
        minimum=0,
        title=say("Shortest prose"),
    )
    reasoning_elide_min_chars: int = setting(
        "reasoningElideMinChars",
        ValueType.INTEGER,
        0,
        say("Shorter runs of sentences in reasoning are not elided."),
        minimum=0,
        title=say("Trim reasoning from"),
    )
    reasoning_fold_min_chars: int = setting(
        "reasoningFoldMinChars",
        ValueType.INTEGER,
        0,
        say("Shorter reasoning is not folded to its skeleton."),
        minimum=0,
        title=say("Outline reasoning from"),
    )
    answer_elide_min_chars: int = setting(
        "answerElideMinChars",
        ValueType.INTEGER,
        0,
        say("Shorter runs of sentences in an answer are not elided."),
        minimum=0,
        title=say("Trim answers from"),
    )
    answer_fold_floor: int = setting(
        "answerFoldFloor",
        ValueType.INTEGER,
        0,
        say("Shorter answers are not folded to their skeleton."),
        minimum=0,
        title=say("Outline answers from"),
    )
    output_token_cap: int | None = setting(
        "outputTokenCap",
        ValueType.INTEGER,
        None,
        say("A hard limit on generated tokens. It never loosens a stricter one; too low cuts answers off."),
        minimum=1,
        saves=Saves.GENERATION,
        title=say("Longest reply"),
    )
    reasoning_effort: str | None = setting(
        "reasoningEffort",
        ValueType.TEXT,
        None,
        say("Force an effort level, if the model advertises it."),
        saves=Saves.GENERATION,
        previewed=False,
        title=say("Reasoning effort"),
    )
    brevity_instruction: bool = setting(
        "brevityInstruction",
        ValueType.SWITCH,
        True,
        say("Add a prompt section that asks for short answers."),
        saves=Saves.GENERATION,
        previewed=False,
        title=say("Ask for short answers"),
    )
    reasoning_brevity_instruction: bool = setting(
        "reasoningBrevityInstruction",
        ValueType.SWITCH,
        True,
        say("Add a prompt section that asks for short reasoning."),
        saves=Saves.GENERATION,
        previewed=False,
        title=say("Ask for short reasoning"),
    )
    arch_max_chars: int = setting(
        "archMaxChars",
        ValueType.INTEGER,
        1200,
        say("The size of the project outline."),
        minimum=1,
        previewed=False,
        title=say("Project outline's size"),
    )
    arch_max_depth: int = setting(
        "archMaxDepth",
        ValueType.INTEGER,
        3,
        say("How many folder levels the project outline shows."),
        minimum=1,
        previewed=False,
        title=say("Project outline's depth"),
    )


@dataclass(frozen=True)
class ModelSettings:
    """A what-if model. It changes the preview only and is never exported."""

    window: int | None = setting(
        "window",
        ValueType.INTEGER,
        None,
        say("Preview with this context window instead of the logged one."),
        minimum=1,
        saves=Saves.NOTHING,
        primary=True,
        title=say("Context window"),
    )
    reserved: int | None = setting(
        "reserved",
        ValueType.INTEGER,
        None,
        say(
            "Preview with this many tokens reserved for the reply. Unset, the logged number holds; "
            "if that exceeds the previewed window, a quarter of the window."
        ),
        minimum=0,
        saves=Saves.NOTHING,
        title=say("Reserved for the reply"),
    )
    live: bool = setting(
        "live",
        ValueType.SWITCH,
        False,
        say(
            "Live mode runs these settings inside dsh. Preview what it sends: its own tool and instructions too, and"
            " whole replies unless shortenReplies is on. A profile that runs live mode turns this on."
        ),
        saves=Saves.NOTHING,
        title=say("Preview live mode"),
    )

    @property
    def differs_from_log(self) -> bool:
        return self.window is not None or self.reserved is not None


@dataclass(frozen=True)
class HostSettings:
    """Changes to dsh's own rows that a diagnosis can advise."""

    headroom_tokens: int | None = setting(
        "headroomTokens",
        ValueType.INTEGER,
        None,
        say(
            "The room that dsh's compaction keeps free. Its default of 65,536 turns compaction off on windows up "
            "to 64k."
        ),
        minimum=1,
        title=say("Room that dsh keeps free"),
    )
    disable: tuple[str, ...] = setting(
        "disable",
        ValueType.NAMES,
        (),
        say("Groups of optional tools to turn off, so that their descriptions leave every request."),
        choices=tuple(OPTIONAL_TOOL_ROWS),
        title=say("Tools to turn off"),
    )


@dataclass(frozen=True)
class LiveSettings:
    """Keys that only the live plugin has."""

    shorten_replies: bool = setting(
        "shortenReplies",
        ValueType.SWITCH,
        False,
        say(
            "In live mode, also shorten earlier answers and reasoning in later requests. This relies on behaviour"
            " that dsh does not promise."
        ),
        title=say("Shorten earlier replies"),
    )


@dataclass(frozen=True)
class FoldSettings:
    """Folding, which only live mode can do."""

    enabled: bool = setting(
        "enabled",
        ValueType.SWITCH,
        False,
        say("Replace old steps by a short record that the model can expand. This needs live mode."),
        title=say("Fold old steps"),
        primary=True,
    )
    keep_steps: int = setting(
        "keepSteps",
        ValueType.INTEGER,
        3,
        say("This many recent steps stay whole, while there is room."),
        minimum=1,
        title=say("Recent steps to keep"),
    )
    keep_files: int = setting(
        "keepFiles",
        ValueType.INTEGER,
        22,
        say(
            "An edited file's text stays for up to this many steps after the model last worked on it. That of a file"
            " which was only read stays for about a third as many."
        ),
        title=say("Steps to keep a file in use"),
        minimum=0,
    )


@dataclass(frozen=True)
class Settings:
    """All sections. A setting's full name is `section.key`, such as `budget.headShare`."""

    budget: BudgetSettings = field(default_factory=BudgetSettings)
    squeeze: SqueezeSettings = field(default_factory=SqueezeSettings)
    model: ModelSettings = field(default_factory=ModelSettings)
    host: HostSettings = field(default_factory=HostSettings)
    live: LiveSettings = field(default_factory=LiveSettings)
    fold: FoldSettings = field(default_factory=FoldSettings)

    @property
    def is_live(self) -> bool:
        return self.model.live or self.fold.enabled
