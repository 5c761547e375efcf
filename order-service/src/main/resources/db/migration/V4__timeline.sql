alter table orders
  -- A line for each change that leaves no time of its own: milliseconds, a space, and what happened.
  add steps       text not null default '',
  add watch_token uuid not null default gen_random_uuid();
