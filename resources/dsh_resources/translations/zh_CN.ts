<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name></name>
    <message>
        <source>!!js has no expression</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>(replies)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>--check goes with --write or --output FILE.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>--pattern goes with --add.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>--scope {scope} needs a SESSION.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>0 only cleans up and folds exact repeats, 1 is normal, 2 is aggressive.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A !!js expression decides whether {plugin} runs.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A carriage return that starts a new line</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A compaction starts inside another.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A field is missing or not as dsh requires: {detail}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A group that is turned off holds {row}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A hard limit on generated tokens. It never loosens a stricter one; too low cuts answers off.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A log that is mended in part has other faults, and dsh will still refuse it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A long comment</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A patch of its own, for dsh --patch FILE.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A pin may have at most {limit:,} characters.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A pin needs some text.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A record shown as a row of a table</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A replacement does not say what it replaces.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A result is replaced between turns.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A result replaces seq {seq}, which is not a result in this log.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A result&apos;s replacement may change only the content of that one result.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A row is longer than {limit} MiB.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A rule or bar made shorter</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A run of empty lines</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A smaller saving is not taken.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A table row without its padding</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A tokenizer from Hugging Face…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A tokenizer.json file…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>About dsh-inspector</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a prompt section that asks for short answers.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a prompt section that asks for short reasoning.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add the line end.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add to {key}: {count:,} fewer lost</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Added by the plugin</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Adopt</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Advice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>After this cut, the model fetched it again in item {number}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All items</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All of the session&apos;s prompts added up: as original, and compressed and then budgeted.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All sessions ({count:,})</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An outputTokenCap of {cap:,} would save {saved:,} generated tokens. Replies cut off: {count:,}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Another program is changing this profile, so nothing was written. Try again; if no dsh is running, delete {lock}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Another program keeps changing {file}, so it was left alone.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Answer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Answers</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Any model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Any project</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Any tool</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Applied.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Applied. The earlier text is in {file}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Apply</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Apply to the profile</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>As recorded</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Asking dsh…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Back to {value}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Back up and mend</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Backup</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Based on 1 session.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Based on {sessions:,} sessions with {requests:,} requests.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Blanks at the end of a line</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Both</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Budget</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Budget limits</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Budget with ratio {ratio:g} and headShare {share:g}, and compress at level {level}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Budget with ratio {ratio:g} and headShare {share:g}, and do not compress</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Budgeted</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Budgeted pane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By its id and working directory the session belongs in {folder}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Byte {byte:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Bytes {start:,} to {end:,} are damaged.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cached anyway</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot apply: {cause}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot be previewed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot be read: {cause}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot fetch the tokenizer of {name}: {cause}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot read the pins in {file}: {cause}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot read {file}: {cause}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot read {file}: {cause}. Mend or delete it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot run dsh: {cause}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot write {file}: it is not a regular file.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot write {file}: it is read-only.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cannot write {file}: {cause}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Change</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Changed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Changes the preview only, and is never exported.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Changes to a lock file or other generated file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check with dsh</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose a tokenizer.json</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Click a point, or press ← and →, to preview it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Close</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Compaction never runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Compaction, tools, live mode</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Compress at level {level}, with no budget</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Compress tool results. File contents and patches stay whole.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Compressed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Compressed and then budgeted, which is dsh&apos;s order. {note}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Compression</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Context</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Context that is not next to a change</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Control character</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copied.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy this version</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Count requests as live mode sends them: with its tool and prompt sections, and with whole replies unless shortenReplies is on. A profile that runs live mode turns this on.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Current</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Current: {figures}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cut by dsh-result-budget</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cut off on resume</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dark</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Declare the window first: dsh sizes budgets, compaction and the clamp by it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Default: {value}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Demo (scripted model)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dependencies of dependencies</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dependencies that the tree lists more than once</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Desktop entries are for Linux.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Diagnosis</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Discard changed settings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Each session is replayed under about 200 settings.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Edit the home patch where it wins. This changes every profile.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Effort and brevity</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Encoded data</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Error line</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Events are missing: seq should be {expected} and is {seq}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Events of type {type} come from a plugin or a newer dsh. dsh 0.2.1 does not resume a log with one.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Every log was read, and the doctor found nothing that dsh would refuse.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Every log was read. If dsh refuses to resume a session, the doctor can say why.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Every request fits</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export settings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export settings…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Failed: {part}. {cause}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Failing requests</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fetch a tokenizer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fetched again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fetches cut text again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fewer tokens in every later request.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>File and cause</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Files grouped under their folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Files not shown: {count:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Files of a type that is common in this list</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Files that tools put there</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Files with problems: {count:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Filter items</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Find in this pane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Find the logs that dsh would refuse to resume. Nothing is changed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>First failure</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fits</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fits, compacted</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fits; dsh compacts before request {request}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fix: {remedy}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fold reasoning blocks.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Folded in this view</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Follow</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Follow the newest item</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Follow the system</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>For windows from 32k to 64k: the plugins&apos; defaults.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>For windows of 128k and more: only huge results are cut, and compression loses nothing.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>For windows up to 16k: tight budgets and aggressive compression.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Force an effort level, if the model advertises it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Form</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Format v{found} is newer than this program; it is read as v{known}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Format v{version} is newer than these rules.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Four characters a token, as dsh counts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Frames inside libraries and the runtime</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From {source}, line {line}: {value}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Frontier</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Full output</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Generation saved</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give it the kind {kind}, as dsh does when it upgrades a log.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give only one of --json and --format.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give only one of --write, --output and --revert, and no settings with --revert.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give the header a frame of its own.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Go between a loss and its use</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Go to its use in #{number}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Go to the loss in #{number}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How many folder levels the project outline shows.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How much of the kept text comes from the start; the rest comes from the end. Not used for read.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>However much is cut, {failed:,} of {requests:,} requests would still fail.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Image</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In a replay, the model&apos;s actions and dsh&apos;s prunes and summaries stay as they were recorded.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In live mode, also shorten earlier answers and reasoning in later requests. This relies on behaviour that dsh does not promise.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In the replay, this makes no further request fail.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Include text from the logs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Indentation of markup</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Indexing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Indexing progress</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Injected</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Inspect</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Install</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It lets {fit:,} of {requests:,} requests fit, against {uncut:,} without it, and is the gentlest setting that does so with no loss found.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It lets {fit:,} of {requests:,} requests fit, against {uncut:,} without it, and of the settings that do so it has the fewest losses: {losses:,}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Item</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Item table</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Item table as CSV</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Item table as JSON</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Items</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Items found: {count:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Items of the session</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>JSON without its indentation</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kind</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Language</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Large</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Layer 1, cleaning</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Layer 2, normalising</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Layer 3, by kind</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Leave fenced code exactly as it is.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Leave it off</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Left: cut by the budget. Right: removed in the third pane.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Legend</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Light</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lines that differ from those shown only in ordinary numbers or names</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Live mode</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Live mode is installed, and dsh is running.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Live mode is installed, but its row is disabled.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Live mode is installed. dsh has not started it yet.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Live mode is installed. dsh is not running now.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Live mode is not installed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Live mode leaves the profile, and what it turned off runs again. Its sessions still resume.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Live: no figure yet</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Live: no saving yet, {count} tokens added</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Live: {count} tokens saved ({share})</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Loading {source}…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Logged</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Logged with markers: {answers:,} answers, {reasoning:,} reasoning blocks, {results:,} results.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Logs checked: {count:,} · with findings: {faulty:,} · mendable: {mendable:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Logs left as they were: {count:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Long name replaced by a short one</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Look for changes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Look up the server&apos;s context size; it held {largest:,} tokens here. Write it as contextWindow for {model} under the provider {provider} in the llm-pi-ai row. That row holds your keys, so edit it by hand.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Looking in {path}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Loss</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Losses</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lost in: {versions}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Make repeated absolute paths relative to the session&apos;s folder.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mark it ignorable.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Markup that a reader of the page does not see as text</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Markup, scripts and styles with no text in them</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Matches grouped under their file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Matches in {pane}: {count:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Matches that differ from those shown only in ordinary numbers or names</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mend all…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mend logs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mend selected…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mend these {count:,} logs?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mend this log?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mended</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mending…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mend…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Messages of the unknown type {type} are left out.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Middle</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model switch</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model {name} ({count:,})</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>More than {limit:,} places are unreadable, so the rest is not read.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name a model.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name the profile with --profile.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Neither a result budget nor fewer optional tools would be enough. Give the model a window of at least {window:,} tokens, or keep prompts, instructions and other plugins&apos; tools shorter.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>New turn</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next cut</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next item</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next loss</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next match</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No conversation is removed. Each log is first copied to a backup in its own folder, and a session that dsh has open is left alone.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No dsh home found</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No figure: the latest session, “{title}”, has made no request in live mode.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No figure: there is no session yet.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No headroomTokens leaves room to compact: first turn off tools, or widen the window.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No item matches the filter.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No outputTokenCap is set, so no generation is saved.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No patch entry can change {row} in this profile. Edit the patch file by hand.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No problems</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No profile is chosen.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No request fails without a cut, so shortening could only lose text.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No request ran out of room or came near it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No restart is needed: a running dsh reloads the patch in about two seconds.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No result was replaced.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No session could be read</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No session in {path} has {part} in its id.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No session matches {name}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No session&apos;s folder matches {session}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No sessions yet</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No setting has changed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No setting helps: see the diagnosis</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No tool call.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No window is declared for {model}, so dsh cannot tell when to compact. The server ran out of room at request {request}, with about {prompt:,} tokens.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>None: the plugins&apos; defaults</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Normal size</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not checked</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not shown: {count:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing carries a marker.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing found. Try fewer words or filters.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing in {file} can be mended.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing to export</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing to tune</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing to write.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing was written.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Of {count:,} prompt tokens in the original. A text counts once for each request that carries it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Off</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>On the what-if model of the settings, not the logged one:</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only a message may carry surfaceOp or sourceEventSeqs.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only errors</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only removed text</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only text that was removed, or would be under the current settings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only the differences</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only the live plugin has these settings. Install it with: dsh-inspector live install</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only these lines of the patch file change. A backup is kept.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a dsh home, or a folder of logs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a home or folder…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a log or ZIP</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a log or ZIP…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open another home</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open in Inspect</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open the demo</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open the full output</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Optional row</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Original</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Original pane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Output cap</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Output tokens that are never produced.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Over the budget of {budget:,} tokens</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Overview of the cuts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Part</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Parts of the request, the largest first</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Past the output cap of {cap:,} tokens</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Paste these entries at the end of a cordis.patch.yml, or in place of its [].</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Patch files</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Path made relative to the session&apos;s folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pattern</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pin</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pin the selection</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pins</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pins…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Point at a setting, or move to it with Tab, for its help, default and source.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Polling, as the system has no file watches left</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Preset</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Preview the fix</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Preview with this context window instead of the logged one.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Preview with this many tokens reserved for the reply. Unset, the logged number holds; if that exceeds the what-if window, a quarter of the window.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Previous cut</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Previous item</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Previous loss</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Problems</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Problems while reading</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Problems: {count:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Profile</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Profile {name}: {state}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Progress of the sweep</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Progress that was drawn over</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Project {name} ({count:,})</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Prompt size of each request. Arrow keys choose one; plus and minus zoom.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pruned by dsh</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Put this in the settings pane. Nothing is written until you export.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Qt lacks system libraries. On Debian or Ubuntu: sudo apt install {debian}. On Fedora: sudo dnf install {fedora}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Quit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reading sessions…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reading stopped: {cause}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reasoning</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reasoning is {share:.0%} of the {output:,} tokens that the model wrote.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Recommended</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Recorded</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Records that differ from those shown only in ordinary numbers or names</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Redo the setting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Refused</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Regular expression</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove it: it repeats row {row}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove live mode…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove rows {first} to {last}. A second dsh wrote them on opening the session; they hold no conversation.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove them.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Removed text that the model used later, errors and pins</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Removing pinned text counts as a loss, in every session. A pin does not change what the plugins cut.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Replace long repeated identifiers by short names.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Replaced by another plugin</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Replaying the session…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Replies</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reported usage</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Request</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Request {request} fails</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Request {request} has about {prompt:,} tokens, and the server&apos;s window is {window:,}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Request {request} has about {prompt:,} tokens, and the server&apos;s window is {window:,}. dsh went on only by compacting the history.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Request {request} may write {limit:,} of {asked:,} tokens: the client counts its prompt as {estimate:,} and keeps {margin:,} more of the window&apos;s {window:,} free.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Request {request}, turn {turn}.{step}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Request {request}: {how}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Resending saved</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Resent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reset {name}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Restart dsh: it reloads the patch by itself, but TokenSqueezer asks for a restart.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Restart dsh: the profile {name} reads its patch only when it starts.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Result replaced</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Results replaced by {author}: {count:,}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Resume</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Revert the last apply</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rewrite a reply as it streams, before it is shown or logged.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Row {row:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows of optional tools to turn off, so that their schemas leave every request.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run dsh --dump-config, and compare its rows with these settings.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run dsh-result-budget with a ratio of {ratio}. In the replay, this request then has {prompt:,} tokens and may write {limit:,}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run the doctor</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run with this engine</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save a report</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save a report…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save as a file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save the patch</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save this version</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save this version…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saved as {file}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saved as {file}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saves generation</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saves resending</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saving over {file} would lose its entries. Apply to the profile instead, or choose another name.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Savings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search all sessions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search hits</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>See the diagnosis</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sentences with no decision, negation, name or number of their own</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Session and place</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Session list</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Session logs and exports</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sessions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sessions show up here as soon as dsh writes them. You can also drop a folder, a log or an export ZIP on this window.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Set headroomTokens to {headroom:,}. dsh then compacts once a prompt passes {threshold:,} tokens.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Settings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Share</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shortened</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shortened by dsh-inspector&apos;s live plugin</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shortened results: {results:,}. Tokens over all requests: {removed:,} removed, {added:,} added by the tool, its results and the instructions, {sent:,} sent.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shorter answer blocks are left alone.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shorter answers are not folded to their skeleton.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shorter reasoning blocks are left alone.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shorter reasoning is not folded to its skeleton.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shorter runs of sentences in an answer are not elided.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shorter runs of sentences in reasoning are not elided.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shorter text between code fences is not folded.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shorter tool results are left alone.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show blanks and line ends</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show the losses</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show the tool call</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shows what DeepSeek Harness sends to the model, and what other settings would send.

The budget follows dsh-result-budget 0.2.1 exactly. Compression is our own implementation of TokenSqueezer&apos;s published pipeline, and that plugin&apos;s output can differ.

The Chinese translation is model-made. MIT licence.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sizes follow the usage that {model} reported. By itself, {counter} differs from it by {error:+.0%}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Small</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Something went wrong, but you can carry on. The details are in {file}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sort items by</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Source</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>State and mend</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stop</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Suggestion</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Summary</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Switch the third pane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>System prompt</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tells the model how to read the compressed text</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Terminal escape</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tests that passed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Text</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Text of the chosen part</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Text that must be kept</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The Problems panel below says why.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The audit is incomplete</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The backup {backup} is gone.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The body of a definition, or a comment</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The budget never falls below this.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The budget never rises above this.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The budget when the model&apos;s window is unknown.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The budget&apos;s estimator</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The bundle {name} is inside dsh and may change {row}. Check the result with dsh.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The bundle {name} is listed but not installed, so dsh skips it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The call {call} is not one that the model asked for.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The changes to dsh&apos;s own rows stay when live mode is removed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The check needs dsh on the PATH.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The choice holds for a model in every view and command. It changes figures only: the budget always cuts by its own estimator, and the clamp has its own count.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The clamp starves the reply</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The config of {row} is a !!js expression. These settings take its place.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The content of a deleted file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The demo is read-only. Save or copy the patch instead.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The earlier log is kept as {name}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The earlier text is in {file}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The fallback when replies are not rewritten as they stream. It takes blocks of 2,000 characters or more.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file ends in {size:,} zero bytes, as after a power cut.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file&apos;s name and its content disagree on whether it is packed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The file&apos;s name says v{named} and its header v{version}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The first frame holds {rows:,} rows; it may hold only the header.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The first row is not a session header.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The first row is not a session header. {cause}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The first {count:,} items. Narrow the search.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The home patch overrides this profile for {row} ({file}, line {line}), so an entry in the profile would have no effect.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The image file is missing or unreadable.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The index {file} cannot be used: {cause}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The index {file} was damaged and has been rebuilt.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The index {file} was of another version and has been rebuilt.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The last apply is reverted.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The last frame is unfinished: dsh is still writing, or the file was cut short.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The last row has no line end.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The last row is unfinished: dsh is still writing, or the file was cut short.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The line is blank.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The lines of a tree shown as indentation</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The live settings are left out: they need a profile that has the live plugin.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The log has no header.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The log unpacks to more than {limit:,} MiB.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The log unpacks to more than {limit} times its size.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The logs are being read.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The master switch for compressing the model&apos;s answers and reasoning.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The message&apos;s source has the form from before v4.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model gave two calls the same id, {call}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model reserves {reserved:,} of its {window:,} tokens for replies. Lower its maxTokens to {advised:,} in dsh, and then lower headroomTokens.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model used this in a {tool} call in item {number}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model used this in its answer in item {number}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The model&apos;s name on huggingface.co, such as Qwen/Qwen3-8B. Only this name is sent.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The newest log has format v{format}. Live mode needs a dsh that writes v4.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The newest log has format v{format}. dsh-result-budget does nothing on a dsh that old: it needs one that writes v4.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The pattern {pattern} is not valid: {cause}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The pattern {pattern} matches empty text.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The pinned pattern {pattern} takes too long to match. Remove it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The plugin&apos;s file is renewed. dsh loads it when it next starts.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The profile {name} does not run {row}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The profile {name} runs {row} inside a preset or group, which this file&apos;s entries do not reach.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The prompt and the tools leave no room</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The prompt overflows the window</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The prompt overflows, or the reply has no room</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The prune names no message that the model currently sees.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The real TokenSqueezer leaves no original in the log, so what it removes cannot be inspected later. It shares these settings with the preview, but not the exact output.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The result answers {call}, which is not running.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The room that dsh&apos;s compaction keeps free. Its default of 65,536 turns compaction off on windows up to 64k.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The row belongs to a compaction that is not open.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The row ends an inherited part, but the session is no fork.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The row has an unexpected shape: {detail}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The row is nested too deeply.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The row is not JSON in UTF-8: {detail}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The row is not a JSON object.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The row replaces messages that the model no longer sees.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The row replaces the system prompt with something else.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The row starts with a byte order mark.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The row {row} is set outside this profile&apos;s own entries, such as in {file}. Take it out there first.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The same block again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The same in all three panes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The same line again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The same under the current setting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The seq number goes back from {old} to {new}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The seq number goes back from {previous} to {seq}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The server refused request {request}, of about {prompt:,} tokens, as too long.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The server says that its window is {window:,}. Write that as contextWindow for {model} under the provider {provider} in the llm-pi-ai row. That row holds your keys, so edit it by hand.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The session is a fork, but no row marks the end of what it inherited.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The session&apos;s log changed while it was being read. Try again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The sessions that it finished are kept.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The share of the usable window that one tool result may take.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The shipped preset {preset} runs {row}, and no patch entry reaches into it. Copy that preset into your patch file (dsh --profile {name} --dump-config prints it), and apply again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The size of the project outline.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The step ends with no result for {call}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The summary stands for messages that the model no longer sees.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The sweep failed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The sweep is stopped</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The system prompt takes {prompt:,} and {count} tool schemas take {schemas:,} of the window&apos;s {window:,} tokens, before the first word of the conversation.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The system prompt takes {prompt:,} and {count} tool schemas take {schemas:,} of the window&apos;s {window:,} tokens. The client keeps {margin:,} free, so request {request} may write {limit:,} of {asked:,}. No budget ratio can change that.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The text as the log holds it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The tokens that this tool&apos;s results add to all prompts, with nothing cut</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Theme</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no apply to revert in the profile {name}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no display to open the window on. The commands work without one: see --help.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no dsh home or log at {path}. Name one with --home.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no item {number}: the session has {count}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no profile {name} in {home}. It has {names}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no profile {name}: {home} has no profiles.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no setting {key}. The nearest is {nearest}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These sessions hold no request to a model.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These settings make no marker {marker} in this session.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Third pane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This is our implementation of TokenSqueezer&apos;s published pipeline; the plugin&apos;s own output can differ.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This line reports a failure.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This part has no text.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This reply has no text, only tool calls.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This result has no text.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This result was cut before logging. The log has no original.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This session</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This session has made no request yet.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This session has no results or replies yet.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This session, simulated: {before} → {after} tokens sent {change}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This text was compressed before logging. What its markers stand for is not in the log.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This {type} does not fit here, after the end of turn {turn}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This {type} does not fit here, between the steps of turn {turn}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This {type} does not fit here, in step {step} of turn {turn}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Titles, commands and output can hold secrets.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>To take this apply back, copy the backup by hand. {cause}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Token counter</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Token counts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tokens added up over the session&apos;s items</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tokens and losses by tool</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tokens resent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tokens saved in the latest session, “{title}”: {count:,}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tool</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tool call</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tool calls</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tool results</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tool schemas</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tools</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tools whose results are never compressed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tools whose results are never cut. * matches any characters.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trying settings…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tune</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tune for</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Turn it and its prune into notes that dsh ignores. The model will see the earlier text again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Turn it into a note that dsh ignores. A prune holds no text.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Turn off {count} rows of optional tools ({unused} never used in this home). That frees {freed:,} tokens in every request, and this one may then write at least {limit:,}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Uncut</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Undo the setting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unpin the selection</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unrecognised</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Update</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Used later</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Used later: {used:,}. Error lines: {errors:,}. Pinned: {pinned:,}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>User</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>User message</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Uses in this home</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Uses lost text</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Values that differ from those shown only in ordinary numbers or names</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Version in the third pane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Watching</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Web page: charts, findings and the patch</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What dsh-result-budget would leave of a tool result. It does not touch replies: for those, this shows where outputTokenCap would have stopped the model.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What if</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What the model really got, after the last replacement in the log.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What the plugins really did</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What will be written</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Which items to show</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Which sessions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Whole file</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Working…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Wrap lines</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Write a config that the plugin accepts. You see the diff first.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Write a setting as KEY=VALUE, not {text}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Write the same rows as the name says.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You pinned this.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a !!js expression that holds a colon must be in quotes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a !!js expression, not previewed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a list of names</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a number above {low} and at most {high}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a number from {low} to {high}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a second document starts here</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a tab is used for indentation</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a value holds a control character</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a whole number from {low} to {high}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a whole number of at least {low}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>an entry must be a mapping, such as id: with config:</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>another plugin</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>as logged</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>bundle</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>came near</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>compaction at {size}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>cut before logging</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>cut off by the output limit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>d MMM</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>default</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>disabled</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh --dump-config does not show these settings for {rows}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh --dump-config shows these settings.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh compacts first</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh compacts only if the window ({window:,}) is larger than the reserved output ({reserved:,}) plus headroomTokens ({headroom:,}). So the prompt grows unchecked, to {prompt:,} tokens at request {request}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh does not know the model&apos;s window</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh has not created the profile {name} yet. Start it once.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh has the session in {folder} open. Close it there first.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh refuses it; can be mended</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh refuses it; can be mended in part</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh refuses it; no safe mend</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh refuses this profile: {cause}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh runs this program&apos;s engine in place of the two plugins. Tool results reach the model exactly as the panes show them under Both, and the log keeps every original.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh takes the window of {model} to be {assumed:,}, its default, and sizes budgets and compaction by that. The server ran out of room at request {request}, with about {prompt:,} tokens.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh warns: {warning}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh would cut it short on resume</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh&apos;s four characters a token</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh&apos;s pruner</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh-result-budget</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh-result-budget {version} counts tokens differently from 0.2.1, which the preview follows.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>dsh-result-budget&apos;s estimator</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>entries follow the empty list [], which must be deleted</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>fits the budget of {budget:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>fork</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>home patch</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>ignorable must be true or absent.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>insert must be a list of rows, with no empty item</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>installed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>it holds a NUL byte; save it as UTF-8</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>it holds more than {limit} values</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>it holds no list of entries; an empty one is written []</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>it is nested more than {limit} levels deep</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>it is not valid YAML ({problem})</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>it must be a list of entries, each starting with a dash</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>items: {count:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>keep</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>left alone</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>logged window {size}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>may write {limit:,} of {asked:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>minTokens ({lowest}) must not be above maxTokens ({highest}).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>no budget, level {level}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>no budget, no compression</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>no output cap is set</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>no preview</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>no room for a reply</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>none</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>none under any setting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>not installed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>not valid</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>over the budget of {budget:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>overflows the window</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>preset</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>profile patch</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>ratio {ratio:g}, headShare {share:g}, level {level}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>ratio {ratio:g}, headShare {share:g}, no compression</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>recorded</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>recorded · reasoning in grey</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>recorded · {what}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>reply</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>reply, calling {calls}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>sent as logged</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>shortening of replies</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>shortening of results</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>simulated · not applied live (shortenReplies is off) · {what}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>simulated · {what}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>sourceEventSeqs does not list every message that the row replaces.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>sourceEventSeqs must name earlier events, each of them once.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>starved by the clamp</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>stopped by the cap of {cap:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>subagent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>text within the cap of {cap:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the alias *{name} has no anchor</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the brevity instructions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the engine</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the key {key} appears twice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the live plugin</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the model&apos;s tool</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the output cap and effort</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the plugin</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the settings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the tag {tag} is not allowed here</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the tokenizer {source}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>tool excluded</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>tool names, with commas between</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>true or false</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>turn off</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>unset</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>what-if window {size}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>window {size}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{cost} against tokens resent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count:,} bytes are damaged or are not zstd data.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count:,} cached</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count:,} characters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count:,} settings simulated: compress, then budget</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count:,} tokens</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count:,} tokens in all prompts together</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count:,} tokens in all the session&apos;s results and replies</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count} changed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count} invalid, not used</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count} sessions have {part} in their id: {ids}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count} sessions match {session}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{done:,} of {total:,} sessions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{effect} No request runs out of room.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{effect} Room then lasts until request {request}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{figure} · failed: {parts}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file} cannot be edited without changing something else in it, such as an alias. Edit it by hand.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file} cannot be read ({cause}). It is kept as {kept}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file} does not end in .html, .csv or .json. Name the --format.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file} has changed since it was checked. Check it again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file} has changed since the apply, and a revert would lose that. The earlier text is in {backup}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file} has changed since the apply, which created it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file} is larger than the limit of {limit} MB.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file} is larger than {limit} MiB.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file} is missing. Install live mode again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file} is not a tokenizer.json of at most 256 MB.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file} is not a valid patch, at line {line}: {cause}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file} is not a valid patch: {cause}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file} is not on this computer any more. dsh deletes these files after 30 days.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file} is not valid JSON: {cause}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file} was not a readable index. It is kept as {kept}, and the index has been rebuilt.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file} was written by a newer dsh-inspector.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file}, line {line}: this entry has no effect, because no row before it has its id and name.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file}, line {line}: {fault} dsh then runs without {plugin}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file}, line {line}: {fault} {plugin} may refuse this config.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{file}, line {line}: {key} has no effect beside id. Settings go under config; disabled: true turns a row off.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{key} cannot hold {name}. The nearest is {nearest}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{key} is not a section. Settings go under budget, squeeze or live.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{key} must be {wanted}, not {value}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{marker} was made before logging, so its text is not in the log.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{model} reported no usage, so sizes are by {counter}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{model} · format v{version}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{name} is a plain log among packed ones. dsh resumes no session until it is moved away.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{path} is not a folder.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{place:,} of {count:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{place:,} of {count:,} in {pane}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{place}: {cause}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{plugin} is disabled. Its settings count once it is turned on again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{plugin} is installed, but switched off in the profile {name}. Switch it on in dsh first.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{plugin} is loaded more than once. Only the row that wins is changed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{plugin} is not installed in the profile {name}. Install it with: {command}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{plugin} is turned off until live mode is removed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{plugin} is turned on by the home patch ({file}, line {line}), which serves every profile. Turn it off there first, so that nothing is shortened twice.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{plugin} runs too, so results are shortened twice. Install live mode again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{plugin} runs where this program cannot turn it off and on again. Turn it off by hand first, so that nothing is shortened twice.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{setting}: {tokens} resent · {losses:,} lost · {failed:,} failing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{source} is not a counter. Give estimator, four-characters, a tokenizer.json or a hub name (org/model).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{source} is not a tokenizer.json: {cause}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{stage}: {reason} (nothing is lost)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{stage}: {reason} ({count:,} characters)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{state} · sessions: {count:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{text} is not pinned.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{text} · lost in {versions}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{type} is a plugin&apos;s event and is not marked ignorable.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{version}, simulated</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>⋯ {count:,} unchanged lines</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>✓ Adopted</source>
        <translation type="unfinished"></translation>
    </message>
</context>
</TS>
