// Counts a failed call to reflect on an audience.
// Example: {audience: '3c…'}
MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: $audience})
SET audience.llm_failures = coalesce(audience.llm_failures, 0) + 1
