from repass.report.document import write_report as main
