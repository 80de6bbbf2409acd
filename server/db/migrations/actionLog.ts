/** No foreign keys: a record outlives the user and the car that it names. */
export const actionLog = `
  create table actionLog (
    id integer primary key autoincrement,
    date integer not null,
    type text not null,
    action text not null,
    user text not null,
    subject text,
    car text,
    vin text,
    latitude real,
    longitude real,
    details text not null
  );
  create index actionLogByDate on actionLog (date);
  create index actionLogByUser on actionLog (user);
  create index actionLogByCar on actionLog (car);
`;
