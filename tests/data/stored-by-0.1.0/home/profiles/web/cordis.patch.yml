# Mine.
- id: tool-web
  disabled: true
- id: result-budget
  config:
    ratio: 0.2
    headShare: 0.75
    minTokens: 384
    fallbackTokens: 2000
    exclude: []
- id: tokensqueezer
  config:
    level: 2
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
