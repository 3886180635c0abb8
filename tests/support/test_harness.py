import threading

from tests.support.scripted_model import Reply, bash, call, read


def test_a_turn_runs_real_tools_and_resumes(harness):
    harness.write("note.txt", "the code is 4711\n")

    def repeat(request):
        return Reply(f"You got {request.results[-1].strip()}.", reasoning="Two results.")

    first = harness.run("Look around.", [read("note.txt"), bash("echo $((6 * 7))"), repeat])
    assert (first.exit_code, first.stdout.strip()) == (0, "You got 42.")
    assert "4711" in first.steps[1].results[0]
    assert "subagent" not in first.steps[0].tool_names
    assert harness.log_rows(first.session)[0]["id"] == first.session

    harness.max_tokens = 2
    second = harness.run("Again.", ["More than two tokens."], session=first.session)
    assert second.session == first.session
    assert second.steps[0].messages[-2]["reasoning_content"] == "Two results."
    assert (second.steps[0].finish, second.stdout.strip()) == ("length", "More tha")


def test_a_prompt_over_the_window_is_refused_and_compacted(harness):
    harness.window = 16384
    harness.write("big.txt", "a line of forty characters, more or less\n" * 1000)
    turn = harness.run("Read.", [bash("echo hi"), Reply(calls=read("big.txt").calls * 2)])
    assert 400 in [request.status for request in turn.steps]
    assert {request.purpose for request in turn.requests} == {"step", "title", "compaction"}


def test_a_subagent_has_its_own_script_and_a_turn_can_be_held(harness):
    harness.tools = "stock"
    child_asked, release = threading.Event(), threading.Event()

    def child(_):
        child_asked.set()
        return "Seven."

    def held(_):
        release.wait(60)
        return "Delegated."

    delegate = call("subagent", description="Count", prompt="Count the files.")
    running = harness.start("Delegate.", [delegate, held], subagents={"Count the files.": [child]})
    assert child_asked.wait(60)
    assert running.process.poll() is None
    release.set()
    assert len({request.session for request in running.wait().steps}) == 2


def test_dump_config_gives_rows_and_warnings(harness):
    harness.rows = [{"id": "tool-web", "disabled": True}, {"id": "no-such-row", "disabled": True}]
    dump = harness.dump_config()
    assert dump.row("tool-web")["disabled"] is True
    assert "no-such-row" in dump.stderr


def test_a_chat_goes_through_the_web_profile(web):
    web.serve()
    session = web.new_session()
    steps = web.chat(session, "Go.", [bash("echo hello"), "Done."])
    assert steps[-1].results == ["hello\n"]
    assert "ask_user_question" in steps[0].tool_names
    assert (web.log_rows(session)[0]["agentPreset"], web.endings(session)) == ("standard", ["completed"])
