// What each of $people may be to $to, along chains of visible roles that hold.
//
// A role is a run of steps: P(arent), C(hild), S(ibling) and W (spouse), so that an aunt is PS.
// A chain is read from $to outward, and each step is folded into the one before it where the two
// have a shorter name: my sibling's parent is my parent. Two steps may also lead back to where they
// began, as when my grandparent's child is my parent, unless both ends are people on the chain, who
// are all different. A step is in lower case if it begins at one of them.
// At work the steps are M(anager), R(eport) and K (colleague), and chains do not mix the two.
//
// The chains are the shortest ones by way of each of the person's own relatives, so that a second
// way can settle what the first leaves open. Each gives the runs that it may mean. In a dense
// family their number grows with each generation, so two people with over 256 get none.
// Example: {to: 'ana', people: ['leo'], audiences: ['*'], now: datetime(),
//           families: [{parent: 'P', child: 'C', sibling: 'S', aunt_or_uncle: 'PS'}]}
// Unfiltered (any_role): a shortcut past people with no such role, for whom no visible chain would
// be found either.
MATCH (origin:Person {tenant: $tenant, agent: $agent, id: $to})
WITH origin, datetime($now) AS now,
  {PC: 'S', SP: 'P', SS: 'S', CS: 'C', CP: 'W', WC: 'C', PW: 'P'} AS folds,
  ['PC', 'SS', 'CP', 'WW'] AS returns
UNWIND $people AS id
MATCH (target:Person {tenant: $tenant, agent: $agent, id: id})
UNWIND $families AS steps
WITH origin, now, folds, returns, target, steps, keys(steps) AS kinds
WHERE target <> origin AND all(person IN [origin, target] WHERE EXISTS {
  (person)-[any_role:RELATED]-() WHERE any_role.kind IN kinds
})
CALL (origin, target, now, kinds) {
  MATCH (target)-[last:RELATED]-(near)
  WHERE last.kind IN kinds AND @visible(last)
  WITH DISTINCT near
  MATCH path = ALL SHORTEST (origin) (
    (x)-[role:RELATED]-(y)
    WHERE role.kind IN kinds AND @visible(role)
      AND x <> target AND (y <> target OR x = near)
      AND @holds(role, x, y, now)
  ){1,12} (target)
  WITH path
  LIMIT 257
  WITH collect(path) AS paths
  UNWIND CASE WHEN size(paths) <= 256 THEN paths ELSE [] END AS path
  RETURN nodes(path) AS people, relationships(path) AS chain
  ORDER BY size(chain), [person IN people | person.id], [role IN chain | role.id]
  LIMIT 64
}
WITH target, people, chain, reduce(runs = [''], i IN range(0, size(chain) - 1) |
  reduce(runs = runs, step IN [
    word IN [steps[CASE WHEN endNode(chain[i]) = people[i] THEN chain[i].kind
      ELSE chain[i].inverse END]] |
    [j IN range(0, size(word) - 1) |
      {letter: substring(word, j, 1), begins: j = 0, ends: j = size(word) - 1}]
  ][0] |
    reduce(longer = [], run IN [run IN runs | {
      all: run, last: right(run, 1), rest: left(run, size(run) - size(right(run, 1))),
      two: toUpper(right(run, 1)) + step.letter, began: right(run, 1) <> toUpper(right(run, 1))
    }] |
      longer + [next IN [
        CASE
          WHEN folds[run.two] IS NOT NULL
            THEN run.rest + CASE WHEN run.began THEN toLower(folds[run.two]) ELSE folds[run.two] END
          ELSE run.all + CASE WHEN step.begins THEN toLower(step.letter) ELSE step.letter END
        END,
        CASE WHEN run.two IN returns AND NOT (run.began AND step.ends) THEN run.rest END
      ] WHERE next IS NOT NULL AND NOT next IN longer]))
) AS runs
ORDER BY size(chain), [person IN people | person.id], [role IN chain | role.id]
WITH target, collect({
  runs: [run IN runs | toUpper(run)],
  people: [person IN people | person {.id, .name, .gender}],
  roles: [role IN chain | role {
    .id, .role, .since, .until, .how, person: startNode(role).id, of: endNode(role).id
  }]
}) AS chains
RETURN target.id AS person, @gender_of(target) AS gender, chains
