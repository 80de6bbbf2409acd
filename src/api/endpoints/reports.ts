import * as t from 'io-ts';
import { blob, flag, id, list, nothing, optional, page, paging, text } from '../codecs';
import { endpoint } from '../endpoint';
import { EcuReport, ReportSummary } from '../entities/report';

export const listReports = endpoint({
  method: 'GET',
  path: '/devices/reports',
  summary: 'List the ECU reports of the given cars, or of all that the caller may diagnose, newest first',
  kind: 'read',
  args: t.partial({ vinArray: list(id), ...paging }),
  reply: page(ReportSummary),
  resources: ['reports'],
  emptyCodes: ['EEgtsReportNotFound'],
});

export const listLastReports = endpoint({
  method: 'GET',
  path: '/devices/reports/last',
  summary: "List each car's latest ECU report, or only those with active errors",
  kind: 'read',
  args: t.partial({ vinArray: list(id), hasActiveErrors: flag, ...paging }),
  reply: page(ReportSummary),
  resources: ['reports'],
  emptyCodes: ['EEgtsReportNotFound'],
});

export const getReport = endpoint({
  method: 'GET',
  path: '/devices/reports/{vin}',
  summary: "Read a car's latest ECU report, or the one with the given name",
  kind: 'read',
  args: t.intersection([t.type({ vin: id }), t.partial({ name: text })]),
  reply: t.type({ lastReport: optional(EcuReport) }),
  resources: ['reports'],
  emptyCodes: ['EEgtsReportNotFound'],
});

export const exportReport = endpoint({
  method: 'GET',
  path: '/devices/reports/{uuid}/file.pdf',
  summary: 'Get a PDF of the control units named in `params`, and mail it if `email` is given',
  // It may send mail, so it must never be repeated as a read would be.
  kind: 'write',
  args: t.intersection([
    t.type({ uuid: id, params: list(id) }),
    t.partial({ email: text, name: text, language: text, timeZone: text }),
  ]),
  // A platform that has mailed the file need not return it too.
  reply: t.union([blob('pdf'), nothing]),
  resources: ['logs'],
  success: 'REPORT_SEND_SUCCESS',
});

export const deleteReport = endpoint({
  method: 'DELETE',
  path: '/devices/reports/{vin}/{name}',
  summary: 'Delete an ECU report',
  kind: 'write',
  args: t.type({ vin: id, name: id }),
  reply: nothing,
  resources: ['reports', 'logs'],
  success: 'REPORT_DELETE_SUCCESS',
});
