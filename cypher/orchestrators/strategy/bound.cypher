// Stores the host's limits on a dimension. They rest on no case, so nothing withdraws them.
// Example: {bounds: {formality: [0.7, 1.0]}}
MERGE (bounds:Strategy {tenant: $tenant, agent: $agent, id: 'bounds'})
SET bounds += $bounds
