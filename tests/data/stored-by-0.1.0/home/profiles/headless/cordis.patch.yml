# Your own entries go below.
- id: result-budget
  disabled: true
- id: tokensqueezer
  disabled: true
- insert:
    - id: inspector-live
      name: "file:///srv/demo/home/profiles/headless/dsh-inspector-live.mjs"
      config:
        budget:
          ratio: 0.1
          headShare: 0.75
          minTokens: 384
          fallbackTokens: 2000
          exclude: []
        squeeze:
          level: 1
          compressToolResults: true
          toolSkip: []
          compressOutput: true
          compressStreamOutput: true
          compressDurableOutput: true
          compressReasoning: true
          relativizePaths: true
          internSymbols: false
          protectCodeFences: true
          toolMinChars: 0
          outputMinChars: 0
          reasoningMinChars: 0
          minSavedChars: 0
          segmentMinChars: 200
          reasoningElideMinChars: 0
          reasoningFoldMinChars: 0
          answerElideMinChars: 0
          answerFoldFloor: 0
          brevityInstruction: true
          reasoningBrevityInstruction: true
          archMaxChars: 1200
          archMaxDepth: 3
        live:
          shortenReplies: true
        engine:
          command: ["/srv/demo/venv/bin/python", "-P", "-m", dsh_inspector, live, serve]
          status: "/srv/demo/state/dsh-inspector/live/3426a023a4250ed8.json"
          replaces: [result-budget, tokensqueezer]
