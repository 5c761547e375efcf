create table notification (
  id            uuid primary key,
  order_id      uuid not null,
  template      text collate "C" not null,
  reference     text collate "C",
  recipient     text not null,
  subject       text not null,
  status        text not null default 'QUEUED',
  attempts      jsonb not null default '[]',
  created_at    timestamptz not null default now(),
  -- The instance that is sending the mail, and for how long no other may.
  claimed_by    uuid,
  claimed_until timestamptz,
  unique (order_id, template)
);

create index notification_by_recipient on notification (lower(recipient), id);
create index notification_by_reference on notification (reference) where reference is not null;
create index notification_unsent on notification (status, id) where status <> 'SENT';
