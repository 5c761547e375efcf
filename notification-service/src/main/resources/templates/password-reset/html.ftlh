<#import "/parts/html.ftlh" as layout>
<@layout.page title="Reset your password" preview="Choose a new password for your account.">
<p>Someone, most likely you, asked to reset the password of your account.</p>
<table role="presentation" cellpadding="0" cellspacing="0" style="margin:24px 0"><tr>
<td style="background:#24443b;border-radius:6px"><a href="${link}"
 style="display:inline-block;padding:13px 24px;font-size:16px;font-weight:bold;color:#fff;text-decoration:none">Choose a new password</a></td>
</tr></table>
<p>The link works once, within the next ${(minutes == 1)?then("minute", minutes + " minutes")}. Do not pass it on: whoever has it can set your password.</p>
<p>If you did not ask for this, you need do nothing. Your password stays as it is.</p>
<p style="margin-bottom:0;font-size:13px;color:#6b645a">If the button does not work, copy this address into your browser:<br>
<span style="word-break:break-all">${link}</span></p>
</@layout.page>
