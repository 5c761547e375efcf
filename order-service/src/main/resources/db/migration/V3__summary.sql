-- One row: where the last summary for the operator ended. Its lock lets one instance send the next.
create table summary (
  only_row      boolean primary key default true check (only_row),
  covered_until timestamptz
);

insert into summary default values;
