create table webhook (
  id               uuid primary key,
  url              text not null,
  events           text[] not null,  -- topic patterns
  secret           text not null,
  old_secret       text,
  old_secret_until timestamptz,
  disabled_because text,
  paused_until     timestamptz,      -- from a Retry-After
  created_at       timestamptz not null default now()
);

-- No foreign key: deleting a webhook must not wait for a million rows. Retention takes them.
create table webhook_delivery (
  webhook_id uuid not null,
  id         uuid not null,  -- the event's
  type       text not null,
  body       text not null,
  status     text not null default 'PENDING',
  -- When to try next, while it is PENDING. During a try it is the end of that instance's lease.
  due_at     timestamptz default now(),
  in_call    boolean not null default false,
  failures   integer not null default 0,
  attempts   jsonb not null default '[]',
  created_at timestamptz not null default now(),
  primary key (webhook_id, id)
);

create index webhook_delivery_due on webhook_delivery (webhook_id, due_at) where due_at is not null;
create index webhook_delivery_open on webhook_delivery (webhook_id, status, id) where status <> 'DELIVERED';
create index webhook_delivery_by_age on webhook_delivery (created_at);
