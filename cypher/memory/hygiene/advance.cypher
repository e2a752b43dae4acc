// Moves an audience's cursor for $by to $end, if it is still at $start, and says whether it was.
// Example: {audience: '3c…', by: 'llm', start: 0, end: 42}
MATCH (audience:Audience {tenant: $tenant, agent: $agent, id: $audience})
WHERE $start =
  coalesce(CASE $by WHEN 'llm' THEN audience.llm_reflected ELSE audience.reflected END, 0)
SET audience += CASE $by
  WHEN 'llm' THEN {llm_reflected: $end, llm_failures: null} ELSE {reflected: $end}
END
RETURN count(*) > 0 AS moved
