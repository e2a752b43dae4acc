// Adds one call to the LLM, and its tokens, to the brain's totals.
// Example: {input: 1900, output: 240}
MATCH (brain:Brain {tenant: $tenant, agent: $agent, id: 'brain'})
SET brain.llm_calls = coalesce(brain.llm_calls, 0) + 1,
  brain.llm_input_tokens = coalesce(brain.llm_input_tokens, 0) + $input,
  brain.llm_output_tokens = coalesce(brain.llm_output_tokens, 0) + $output
