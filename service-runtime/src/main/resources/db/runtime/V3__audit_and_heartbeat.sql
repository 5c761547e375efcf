-- Dead letters that were replayed or discarded.
create table audit (
  id             uuid primary key,
  at             timestamptz not null default now(),
  action         text not null,
  actor          text not null,
  note           text,
  dead_letter_id text not null,
  type           text,
  cause          text not null,
  order_id       uuid
);

create table heartbeat (
  only_row   boolean primary key default true check (only_row),
  sent_at    timestamptz not null default '2000-01-01Z',
  arrived_at timestamptz not null default now()
);

insert into heartbeat default values;
