const date = new Date(Date.UTC(2024, 1, 29, 12, 30));
console.log(date.toISOString(), date.getUTCDay(), +date, date.toUTCString());
// expect: 2024-02-29T12:30:00.000Z 4 1709209800000 Thu, 29 Feb 2024 12:30:00 GMT
date.setUTCFullYear(2025);
console.log(date, new Date(date) - date, date > new Date(0), JSON.stringify(date));
// expect: 2025-03-01T12:30:00.000Z 0 true "2025-03-01T12:30:00.000Z"
console.log(Date.parse("2000-01-01T00:00:00+01:00"), new Date("nonsense"), new Date(NaN).toJSON());
// expect: 946681200000 Invalid Date null

// Local times agree with each other in any zone.
const local = new Date(2020, 0, 31, 8);
local.setMonth(1);
console.log(local.getMonth(), local.getDate(), local.getHours(), local.toDateString());
// expect: 2 2 8 Mon Mar 02 2020
console.log(date.toLocaleDateString("en-US", { timeZone: "UTC", month: "long", day: "numeric" }));
// expect: March 1
console.log(typeof (date + 1), Object.prototype.toString.call(date)); // expect: string [object Date]
