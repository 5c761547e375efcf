alter table notification
  -- Tells apart the mails that one topic gets from one template: shipments, and copies sent again.
  add part            text collate "C" not null default '',
  add recipient_name  text,
  add locale          text,
  add variables       text,         -- JSON, to send it again; absent for a reset link
  add resend_of       uuid,
  add send_at         timestamptz,  -- as it was asked for
  add waits_until     timestamptz,  -- the same, until its mail.send command is published
  add correlation_id  text,         -- of the request for a mail that waits
  add idempotency_key text collate "C",
  add fingerprint     text,
  drop constraint notification_order_id_template_key,
  add unique (topic, template, part);

create index notification_by_time on notification (waits_until) where waits_until is not null;
create unique index notification_by_idempotency_key on notification (idempotency_key)
  where idempotency_key is not null;

create table suppression (
  email      text collate "C" primary key,  -- in lower case
  cause      text not null,
  note       text,
  created_at timestamptz not null default now()
);

-- MAIL_RATE=n/t is n turns, each of which rests for t after a mail.
create table send_turn (
  number     integer primary key,
  used_at    timestamptz not null default '2000-01-01Z',
  busy_until timestamptz
);

create index send_turn_by_use on send_turn (used_at);
