-- A row holds the messages of one transaction: each of its first five columns has a line for each.
alter table outbox
  add messages integer not null default 1,
  -- They are much alike, and compressed they mostly fit the row.
  alter body set storage extended,
  alter body set compression lz4;
