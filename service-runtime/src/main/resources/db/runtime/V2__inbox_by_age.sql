create index inbox_by_age on inbox (handled_at);
