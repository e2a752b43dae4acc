// Whether a signal is stored.
// Example: {id: 'mood:10…'}
RETURN EXISTS { (:Signal {tenant: $tenant, agent: $agent, id: $id}) } AS found
