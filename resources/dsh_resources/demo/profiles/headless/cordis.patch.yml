# The demo's profile. An exported patch is added here, and these rows and comments stay as they are.

# The models of the demo's sessions, named after their windows.
- id: llm-pi-ai
  config:
    providers:
      local:
        api: openai-completions
        baseURL: http://127.0.0.1:8080/v1
        apiKeyEnv: SCRIPTED_API_KEY
        models:
          - { id: scripted-8192, contextWindow: 8192, maxTokens: 2048 }
          - { id: scripted-16384, contextWindow: 16384, maxTokens: 4096 }
          - { id: scripted-32768, contextWindow: 32768, maxTokens: 4096 }
          - { id: scripted-65536, contextWindow: 65536, maxTokens: 4096 }

- id: agent-default-model
  config:
    provider: local
    model: scripted-32768
