// Gives guidelines an LLM's wording, unless they have gone, turned or been worded meanwhile.
// Example: {guidelines: [{id: 'general:verbosity', direction: 'high', text: 'Go into detail.'}]}
UNWIND $guidelines AS new
MATCH (guideline:Guideline {tenant: $tenant, agent: $agent, id: new.id})
WHERE guideline.direction = new.direction AND guideline.by = 'rules'
SET guideline.text = new.text, guideline.by = 'llm'
RETURN collect(properties(guideline)) AS guidelines
